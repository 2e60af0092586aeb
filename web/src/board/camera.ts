// Which part of the map the canvas shows. Screen points are CSS pixels from the canvas's corner.

import type { Cell, Rect } from "../../gridmove/index.js";

export type Point = Cell;

const MARGIN = 12;
const MAX_SCALE = 96;
const STAGGER_FROM_SCALE = 4;

export class Camera {
  /** Pixels a cell. */
  scale = 1;
  /** The screen point of the map's corner. */
  corner: Point = { x: 0, y: 0 };
  screen = { width: 1, height: 1 };
  map = { width: 1, height: 1 };

  #staggered = false;

  get #columns(): number {
    return this.map.width + (this.#staggered ? 0.5 : 0);
  }

  get #fitScale(): number {
    const { screen, map } = this;
    const across = Math.max(screen.width - 2 * MARGIN, 1) / this.#columns;
    const scale = Math.min(across, Math.max(screen.height - 2 * MARGIN, 1) / map.height, MAX_SCALE);
    return scale > 12 ? Math.floor(scale) : scale;
  }

  get centre(): Point {
    return { x: this.screen.width / 2, y: this.screen.height / 2 };
  }

  /** The cells that can be seen. */
  get visible(): Rect {
    const first = this.cellAt({ x: 0, y: 0 });
    const last = this.cellAt({ x: this.screen.width, y: this.screen.height });
    const [x, y] = [Math.max(first.x - 1, 0), Math.max(first.y, 0)];
    const width = Math.min(last.x + 2, this.map.width) - x;
    return { x, y, width, height: Math.min(last.y + 1, this.map.height) - y };
  }

  /** A view of the whole map stays one. */
  resize(width: number, height: number): void {
    const wasWhole = this.scale <= this.#fitScale;
    this.screen = { width, height };
    if (wasWhole) this.fit();
    else this.zoom(1);
  }

  /** Odd rows stand half a cell to the right, so that each cell touches six others. */
  stagger(staggered: boolean): void {
    if (staggered === this.#staggered) return;
    this.#staggered = staggered;
    this.fit();
  }

  fit(): void {
    this.scale = this.#fitScale;
    this.pan(0, 0);
  }

  zoom(factor: number, about: Point = this.centre): void {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitScale), MAX_SCALE);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.corner.x - about.x) * growth, (this.corner.y - about.y) * growth);
  }

  /** A map that fits along an axis stays centred on it; a larger one cannot be lost. */
  pan(dx: number, dy: number): void {
    const confine = (corner: number, screen: number, cells: number): number => {
      const spare = screen - cells * this.scale;
      if (spare >= 2 * MARGIN) return Math.round(spare / 2);
      return Math.min(Math.max(corner, spare - MARGIN), MARGIN);
    };
    this.corner = {
      x: confine(this.corner.x + dx, this.screen.width, this.#columns),
      y: confine(this.corner.y + dy, this.screen.height, this.map.height),
    };
  }

  reveal(cell: Cell): void {
    const { x, y } = this.pointOf(cell);
    const inside = (at: number, size: number): number =>
      Math.min(Math.max(at, MARGIN + this.scale), size - MARGIN - this.scale) - at;
    this.pan(inside(x, this.screen.width), inside(y, this.screen.height));
  }

  /** How many cells to the right a row is drawn. Between rows it changes evenly. */
  shiftOf(y: number): number {
    const shifts = this.#staggered && this.scale >= STAGGER_FROM_SCALE;
    return shifts ? Math.abs(y / 2 - Math.round(y / 2)) : 0;
  }

  cellAt({ x, y }: Point): Cell {
    const { corner, scale } = this;
    const row = Math.floor((y - corner.y) / scale);
    return { x: Math.floor((x - corner.x) / scale - this.shiftOf(row)), y: row };
  }

  /** The screen point of a cell's centre. */
  pointOf({ x, y }: Cell): Point {
    const { corner, scale } = this;
    return { x: corner.x + (x + 0.5 + this.shiftOf(y)) * scale, y: corner.y + (y + 0.5) * scale };
  }
}
