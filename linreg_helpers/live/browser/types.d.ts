// What `render.for_browser` sends, and the part of anywidget's model that the modules use.

interface Model {
  standalone?: boolean;
  /** In a page: whether what an exercise sends gets a reply. */
  judges?: boolean;
  get(name: string): any;
  set(name: string, value: unknown): void;
  save_changes(): void;
  on(event: string, listener: (...details: any[]) => void): void;
  off(event: string, listener: (...details: any[]) => void): void;
  send(message: unknown, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
}

type Values = Record<string, any>;
type Pair = [number, number];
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
  kind: "path" | "dots" | "labels" | "faces";
  panel: number;
  formula: Formula;
  points: number;
  ids: string[];
  closed: boolean;
  colours: number[][];
}

interface Slider {
  name: string;
  label: string;
  low: number;
  high: number;
  step: number;
  colour: string;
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
}

interface Readout {
  text: string;
  digits: number;
  colour: string | null;
  when: Formula;
  is_remark: boolean;
}

interface Scene {
  svg: string;
  description: string;
  panels: Panel[];
  start: Values;
  definitions: [string, Formula][];
  marks: Mark[];
  sliders: Slider[];
  handles: Handle[];
  buttons: Button[];
  readouts: Readout[];
  notes: string[];
  reset: string;
}

/** Brings one part of a view up to date, given all values and the names of those that changed. */
type Update = (values: Values, changed: Set<string>) => void;
