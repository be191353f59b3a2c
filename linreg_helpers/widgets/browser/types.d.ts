// The part of anywidget's model that the modules use.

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
