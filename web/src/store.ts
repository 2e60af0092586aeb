// The scene being edited, its history, and who to tell when it changes.

import type { Cell, Kind } from "../gridmove/index.js";
import { contains, copyGrid, kindAt, kindIndex, sameKind, type Scene } from "./scene.js";

/** "scene" is a whole new scene; "cells" are painted ones; "settings" is anything but the map. */
export type Change = { what: "scene" } | { what: "cells"; cells: Cell[] } | { what: "settings" };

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
  update(settings: Partial<Omit<Scene, "grid">>, gesture: unknown = {}): void {
    this.#remember(gesture);
    this.scene = { ...this.scene, ...settings };
    this.#tell({ what: "settings" });
  }

  paint(wanted: Cell[], kind: Kind, gesture: unknown = {}): void {
    const old = this.scene.grid;
    const cells = wanted.filter(
      (cell) => contains(old, cell) && !sameKind(kindAt(old, cell), kind),
    );
    if (cells.length === 0) return;
    // The history shares grids, so a gesture paints on a copy of its own.
    const grid = gesture === this.#gesture ? old : copyGrid(old);
    const index = kindIndex(grid, kind);
    this.#remember(gesture);
    for (const { x, y } of cells) grid.cells[y * grid.width + x] = index;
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
    return [...grids].reduce((sum, grid) => sum + grid.cells.length, 0);
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}
