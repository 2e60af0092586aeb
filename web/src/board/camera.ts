// Which part of the map the canvas shows. Screen points are CSS pixels from the canvas's corner.
//
// Floors lie side by side on one sheet, in as many columns as make them largest.

import type { Rect } from "../../gridmove/index.js";
import type { Size, Square } from "../scene.js";

export interface Point {
  x: number;
  y: number;
}

type Shifted = "odd" | "even" | null;

const MARGIN = 12;
const MAX_SCALE = 96;
const STAGGER_FROM_SCALE = 4;

export class Camera {
  /** Pixels a cell. */
  scale = 1;
  screen = { width: 1, height: 1 };
  map: Size = { width: 1, height: 1, layers: 1 };

  /** The screen point of the sheet's corner. */
  #corner: Point = { x: 0, y: 0 };
  #shifted: Shifted = null;
  #floorsAcross = 1;

  /** In cells: between floors, and above each for its name. */
  get #gap(): number {
    const { width, height, layers } = this.map;
    return layers > 1 ? Math.ceil(Math.max(width, height) / 14) : 0;
  }

  /** In cells, from one floor to the next. */
  get #pitch(): Point {
    const { width, height } = this.map;
    return { x: width + (this.#shifted ? 0.5 : 0) + this.#gap, y: height + this.#gap };
  }

  #sheet(across = this.#floorsAcross): Point {
    const { x, y } = this.#pitch;
    return { x: across * x - this.#gap, y: Math.ceil(this.map.layers / across) * y };
  }

  #fitScale(across = this.#floorsAcross): number {
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN, 1);
    const { x, y } = this.#sheet(across);
    const scale = Math.min(room(this.screen.width) / x, room(this.screen.height) / y, MAX_SCALE);
    return scale > 12 ? Math.floor(scale) : scale;
  }

  get centre(): Point {
    return { x: this.screen.width / 2, y: this.screen.height / 2 };
  }

  /** The screen point of a floor's top-left corner. */
  cornerOf(z: number): Point {
    const [column, row] = [z % this.#floorsAcross, Math.floor(z / this.#floorsAcross)];
    return {
      x: this.#corner.x + column * this.#pitch.x * this.scale,
      y: this.#corner.y + (row * this.#pitch.y + this.#gap) * this.scale,
    };
  }

  /** The cells of a floor that can be seen. The width or the height may be negative. */
  visible(z: number): Rect {
    const first = this.cellAt({ x: 0, y: 0 }, z);
    const last = this.cellAt({ x: this.screen.width, y: this.screen.height }, z);
    const [x, y] = [Math.max(first.x - 1, 0), Math.max(first.y, 0)];
    const width = Math.min(last.x + 2, this.map.width) - x;
    return { x, y, width, height: Math.min(last.y + 1, this.map.height) - y };
  }

  /** A view of the whole map stays one. */
  resize(width: number, height: number): void {
    const wasWhole = this.scale <= this.#fitScale();
    this.screen = { width, height };
    if (wasWhole) this.fit();
    else this.zoom(1);
  }

  /** These rows stand half a cell to the right, so that each cell touches six others. */
  stagger(shifted: Shifted): void {
    if (shifted === this.#shifted) return;
    this.#shifted = shifted;
    this.fit();
  }

  fit(): void {
    this.#floorsAcross = 1;
    for (let across = 2; across <= this.map.layers; across++) {
      if (this.#fitScale(across) >= this.#fitScale()) this.#floorsAcross = across;
    }
    this.scale = this.#fitScale();
    this.pan(0, 0);
  }

  zoom(factor: number, about: Point = this.centre): void {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitScale()), MAX_SCALE);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.#corner.x - about.x) * growth, (this.#corner.y - about.y) * growth);
  }

  /** A map that fits along an axis stays centred on it; a larger one cannot be lost. */
  pan(dx: number, dy: number): void {
    const confine = (corner: number, screen: number, cells: number): number => {
      const spare = screen - cells * this.scale;
      if (spare >= 2 * MARGIN) return Math.round(spare / 2);
      return Math.min(Math.max(corner, spare - MARGIN), MARGIN);
    };
    this.#corner = {
      x: confine(this.#corner.x + dx, this.screen.width, this.#sheet().x),
      y: confine(this.#corner.y + dy, this.screen.height, this.#sheet().y),
    };
  }

  reveal(cell: Square): void {
    const { x, y } = this.pointOf(cell);
    const inside = (at: number, size: number): number =>
      Math.min(Math.max(at, MARGIN + this.scale), size - MARGIN - this.scale) - at;
    this.pan(inside(x, this.screen.width), inside(y, this.screen.height));
  }

  get staggers(): boolean {
    return this.#shifted !== null && this.scale >= STAGGER_FROM_SCALE;
  }

  /** How many cells to the right a row is drawn. Between rows it changes evenly. */
  shiftOf(y: number): number {
    const half = (y + (this.#shifted === "even" ? 1 : 0)) / 2;
    return this.staggers ? Math.abs(half - Math.round(half)) : 0;
  }

  /** On the nearest floor unless `z` is given. It may lie outside that floor. */
  cellAt(point: Point, z = this.#floorAt(point)): Square {
    const corner = this.cornerOf(z);
    const y = Math.floor((point.y - corner.y) / this.scale);
    return { x: Math.floor((point.x - corner.x) / this.scale - this.shiftOf(y)), y, z };
  }

  /** The screen point of a cell's centre. */
  pointOf({ x, y, z }: Square): Point {
    const [corner, scale] = [this.cornerOf(z), this.scale];
    return { x: corner.x + (x + 0.5 + this.shiftOf(y)) * scale, y: corner.y + (y + 0.5) * scale };
  }

  #floorAt({ x, y }: Point): number {
    const nearest = (cells: number, pitch: number, count: number): number =>
      Math.min(Math.max(Math.floor(cells / pitch), 0), count - 1);
    const [across, { layers }, half] = [this.#floorsAcross, this.map, this.#gap / 2];
    const column = nearest((x - this.#corner.x) / this.scale + half, this.#pitch.x, across);
    const row = nearest((y - this.#corner.y) / this.scale - half, this.#pitch.y, layers);
    return Math.min(row * across + column, layers - 1);
  }
}
