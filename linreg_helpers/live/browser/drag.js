// Dragging dots and turning panels, by pointer and by keyboard.
import { addSvg, setIfNew } from "../../widgets/browser/dom.js";
import { places } from "./outlines.js";
import { snapped } from "./snap.js";
import { assign, changedBy, clamp, currentValues, rowsOf } from "./state.js";

const REACH = 13; // how near to a dot a press must be, in points
const KEY_REACH = 0.008; // of a range: about half of what an arrow key moves a dot
const SLOP = 6; // how far a finger moves before it shows its direction, in points
const HOLD = 300; // how long a finger rests to take hold, in milliseconds
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The data value at a place in the SVG, kept inside the axes.
 * @param {number[]} axis
 * @param {number} place
 */
function toValue([low, high, start, end], place) {
  return low + clamp((place - start) / (end - start), 0, 1) * (high - low);
}

/**
 * Make one panel answer to its handles.
 * @param {Model} model
 * @param {SVGGraphicsElement} svg
 * @param {number} index
 * @returns {Update}
 */
export function bindHandles(model, svg, index) {
  /** @type {Scene} */
  const scene = model.get("scene");
  const panel = scene.panels[index];
  const handles = scene.handles.filter((handle) => handle.panel === index);

  /** @param {Handle} handle */
  const countOf = ({ mark }) => (mark === null ? 0 : scene.marks[mark].formula.pieces);

  /** @type {(handle: Handle, k: number, values: Values) => Pair | undefined} */
  const dotOf = (handle, k, values) => {
    if (handle.mark === null) return undefined;
    const mark = scene.marks[handle.mark];
    const [x, y] = places(panel, mark, rowsOf(mark.formula, values)(k));
    return x === undefined ? undefined : [x, y];
  };

  /** @type {(handle: Handle, k: number, from: Pair, to: Pair) => void} */
  const move = (handle, k, from, to) => {
    const pointer =
      handle.mark === null
        ? { pointer_x: to[0] - from[0], pointer_y: to[1] - from[1] }
        : { pointer_x: toValue(panel.x, to[0]), pointer_y: toValue(panel.y, to[1]) };
    const moved = changedBy(model, handle.changes, pointer, k);
    assign(
      model,
      snapped(model, moved, ({ low, high }) => KEY_REACH * (high - low)),
    );
  };

  /** @type {(event: PointerEvent) => Pair} */
  const placeOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return [x, y];
  };

  /** @param {Pair} at */
  const grab = (at) => {
    const whole = handles.find((handle) => handle.mark === null);
    let nearest = whole && { handle: whole, k: 0, offset: [0, 0] };
    let distance = REACH;
    const values = currentValues(model);
    for (const handle of handles) {
      for (let k = 0; k < countOf(handle); k++) {
        const dot = dotOf(handle, k, values);
        const offset = dot ? [dot[0] - at[0], dot[1] - at[1]] : [Infinity, 0];
        if (Math.hypot(...offset) > distance) continue;
        [nearest, distance] = [{ handle, k, offset }, Math.hypot(...offset)];
      }
    }
    return nearest;
  };

  /** @type {ReturnType<typeof grab>} */
  let held;
  /** @type {Pair} */
  let last = [0, 0];
  /** @type {number | undefined} when a finger came down that may yet turn out to scroll the page */
  let landed;
  svg.addEventListener("pointerdown", (event) => {
    last = placeOf(event);
    held = event.button === 0 && event.isPrimary ? grab(last) : undefined;
    landed = event.pointerType === "touch" ? event.timeStamp : undefined;
    if (held) svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    const at = placeOf(event);
    if (held && landed !== undefined) {
      const [across, down] = [Math.abs(at[0] - last[0]), Math.abs(at[1] - last[1])];
      const rested = event.timeStamp - landed > HOLD;
      if (!rested && Math.hypot(across, down) < SLOP) return;
      if (!rested && down > across) held = undefined;
      // Sideways, touch-action keeps the page still, and the browser need not wait for us.
      if (!rested) svg.removeEventListener("touchmove", holdPage);
      landed = undefined;
    }
    if (held) move(held.handle, held.k, last, [at[0] + held.offset[0], at[1] + held.offset[1]]);
    if (event.pointerType !== "touch")
      svg.style.cursor = held ? "grabbing" : grab(at) ? "grab" : "";
    last = at;
  });
  const keep = (/** @type {Event} */ event) => held && event.preventDefault();
  const holdPage = (/** @type {Event} */ event) => landed ?? keep(event);
  const letGo = () => {
    held = undefined;
    svg.addEventListener("touchmove", holdPage, { passive: false });
  };
  letGo();
  svg.addEventListener("lostpointercapture", letGo);
  svg.addEventListener("contextmenu", keep);
  svg.addEventListener("selectstart", keep);

  const rings = handles.map((handle) => {
    const [x, y, width, height] = panel.view;
    const named = { class: "linreg-handle", tabindex: 0, role: "application" };
    const shape = { x: x + 2, y: y + 2, width: width - 4, height: height - 4, r: 9 };
    const ring = addSvg(svg, handle.mark === null ? "rect" : "circle", { ...named, ...shape });
    ring.setAttribute("aria-label", handle.label);
    let k = 0;
    const follow = (values = currentValues(model)) => {
      const [cx, cy] = dotOf(handle, k, values) ?? [0, 0];
      setIfNew(ring, "cx", cx.toFixed(2));
      setIfNew(ring, "cy", cy.toFixed(2));
    };
    ring.addEventListener("keydown", (event) => {
      const count = countOf(handle);
      if (event.key in ARROWS) {
        const from = dotOf(handle, k, currentValues(model)) ?? [0, 0];
        const [right, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 12 : 3));
        move(handle, k, from, [from[0] + right, from[1] + down]);
      } else if (event.key === " " && count) {
        k = (k + (event.shiftKey ? count - 1 : 1)) % count;
        follow();
      } else return;
      event.preventDefault();
      event.stopPropagation();
    });
    return follow;
  });
  return (values) => rings.forEach((follow) => follow(values));
}
