// What `render.for_browser` sends.

type Pair = [number, number];
type Rows = (k?: number, t?: number) => number[];
type Changes = Record<string, Formula | number[]>;

interface Formula {
  code: string;
  reads: string[];
  pieces: number;
  steps: number;
}

/** `x` and `y` are each: the lowest and highest data value, then their places in the SVG. */
interface Panel {
  view: number[];
  x: number[];
  y: number[];
}

interface Mark {
  kind: "path" | "dots" | "labels" | "faces" | "surface" | "contours";
  panel: number;
  formula: Formula;
  points: number;
  ids: string[];
  closed: boolean;
  colours: number[][];
  levels: number[];
  shows: string;
}

interface Slider {
  name: string;
  label: string;
  low: number;
  high: number;
  step: number;
  colour: string;
  confined: boolean;
  least: number | null;
  digits: number;
  demand: string;
}

interface Handle {
  label: string;
  panel: number;
  mark: number | null;
  changes: Changes;
}

interface Button {
  kind: "press" | "toggle" | "play";
  label: string;
  changes: Changes;
  name: string;
  when: Formula;
}

interface Readout {
  text: string;
  digits: number;
  colour: string | null;
  when: Formula;
  kind: "readout" | "remark" | "hint";
}

interface Watched {
  label: string;
  mathml: string;
  digits: number;
  working: string;
  sides: string[];
  gap: string | null;
}

interface Scene {
  svg: string;
  description: string;
  panels: Panel[];
  start: Values;
  definitions: [string, Formula][];
  tables: string[];
  marks: Mark[];
  sliders: Slider[];
  handles: Handle[];
  buttons: Button[];
  readouts: Readout[];
  watched: Watched[];
  verdict: string;
  notes: string[];
  touch: string;
  reset: string;
}

/** Brings one part of a view up to date, given all values and the names of those that changed. */
type Update = (values: Values, changed: Set<string>) => void;
