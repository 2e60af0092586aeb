// The scene being edited, its history, and who to tell when it changes.

import type { Kind } from "../gridmove/index.js";
import { contains, copyGrid, heightAt, indexOf, kindAt, kindIndex, sameKind } from "./scene.js";
import type { Grid, Scene, Square } from "./scene.js";

/**
 * "scene" is a whole new scene, "cells" are painted ones, "question" is the piece or an end, and
 * "view" is only what is shown of the answer.
 */
export type Change = { what: "scene" | "question" | "view" } | { what: "cells"; cells: Square[] };

/** A kind of cell, or a height. */
export type Paint = Kind | number;

export function isPainted(grid: Grid, square: Square, paint: Paint): boolean {
  if (typeof paint === "number") return heightAt(grid, square) === paint;
  return sameKind(kindAt(grid, square), paint);
}

const MAX_UNDO_STEPS = 200;
const MAX_UNDO_BYTES = 128 << 20;

export class Store {
  readonly #listeners: ((change: Change) => void)[] = [];
  readonly #past: Scene[] = [];
  #future: Scene[] = [];
  /** The gesture whose changes make the newest step of undo. */
  #gesture: unknown = null;

  constructor(public scene: Scene) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The listener is also told of the present scene. */
  watch(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
    listener({ what: "scene" });
  }

  replace(scene: Scene): void {
    this.#remember({});
    this.scene = scene;
    this.#tell({ what: "scene" });
  }

  /** Changes in a row with the same `gesture` are undone together. */
  update(question: Partial<Pick<Scene, "piece" | "from" | "to">>, gesture: unknown = {}): void {
    this.#remember(gesture);
    this.scene = { ...this.scene, ...question };
    this.#tell({ what: "question" });
  }

  show(view: Partial<Pick<Scene, "heat" | "why">>): void {
    this.scene = { ...this.scene, ...view };
    this.#tell({ what: "view" });
  }

  paint(wanted: Square[], paint: Paint, gesture: unknown = {}): void {
    const old = this.scene.grid;
    const cells = wanted.filter((cell) => contains(old, cell) && !isPainted(old, cell, paint));
    if (cells.length === 0) return;
    // The history shares grids, so a gesture paints on a copy of its own.
    const grid = gesture === this.#gesture ? old : copyGrid(old);
    const [bytes, value] =
      typeof paint === "number"
        ? [(grid.heights ??= new Uint8Array(grid.cells.length)), paint]
        : [grid.cells, kindIndex(grid, paint)];
    this.#remember(gesture);
    for (const cell of cells) bytes[indexOf(grid, cell)] = value;
    this.scene = { ...this.scene, grid };
    this.#tell({ what: "cells", cells });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** Takes back what a gesture did, if anything. */
  cancel(gesture: unknown): void {
    if (gesture === this.#gesture) this.#travel(this.#past, []);
  }

  #travel(from: Scene[], to: Scene[]): void {
    const scene = from.pop();
    if (!scene) return;
    to.push(this.scene);
    this.#gesture = null;
    this.scene = scene;
    this.#tell({ what: "scene" });
  }

  #remember(gesture: unknown): void {
    if (gesture === this.#gesture) return;
    this.#gesture = gesture;
    this.#future = [];
    this.#past.push(this.scene);
    while (this.#past.length > MAX_UNDO_STEPS || this.#pastBytes() > MAX_UNDO_BYTES) {
      this.#past.shift();
    }
  }

  #pastBytes(): number {
    const grids = new Set(this.#past.map((scene) => scene.grid));
    return [...grids].reduce((sum, grid) => sum + grid.cells.length * (grid.heights ? 2 : 1), 0);
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}
