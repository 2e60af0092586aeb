// Keeps the answer in step with the scene. One question is in the worker at a time, and changes
// made meanwhile become one next question.

import type { Cell } from "../gridmove/index.js";
import { Client } from "./client.js";
import type { Step } from "./route.js";
import type { Scene } from "./scene.js";
import type { Change, Store } from "./store.js";
import type { Heat } from "./worker/heat.js";
import type { PieceInfo } from "./worker/piece.js";
import type { BadPiece, Solved, Turn } from "./worker/problem.js";

export type Outcome = Solved | BadPiece | { status: "failed"; message: string };
export type Why = { walls: Cell[] | null } | { refusal: string };

/** How long a search may go on once its question is out of date. */
const PATIENCE_MS = 700;
const QUICK_HEAT_CELLS = 512 * 512;

export class Solver {
  /** Null until the first answer for a new scene. */
  outcome: Outcome | null = null;
  /** The last piece that had no error. */
  piece: PieceInfo | null = null;
  why: Why | null = null;
  heat: Heat | null = null;
  busy = false;

  readonly #client = new Client();
  readonly #listeners: (() => void)[] = [];
  #caughtUp = Promise.resolve();
  #stale = false;
  /** Whether the worker holds the present question, and `outcome` answers it. */
  #answered = false;
  #workerHasGrid = false;
  #impatience: number | undefined;

  constructor(private readonly store: Store) {
    store.watch((change) => this.#changed(change));
  }

  get solved(): Solved | null {
    return this.outcome && "route" in this.outcome ? this.outcome : null;
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** What can be done from a state of the present question, or from its start. */
  async turn(step: Step | null): Promise<Turn> {
    await this.#caughtUp;
    return this.#client.call("turn", step);
  }

  #changed({ what }: Change): void {
    this.#stale = true;
    if (what !== "view") this.#answered = false;
    if (what === "scene" || what === "cells") this.#workerHasGrid = false;
    if (what === "scene") this.outcome = this.why = null;
    // The heat map's picture would hide new paint for as long as the next one takes.
    if (what === "scene" || (what === "cells" && this.#heatIsSlow)) this.#setHeat(null);
    if (this.busy) this.#impatience ??= setTimeout(() => this.#abandon(), PATIENCE_MS);
    else this.#caughtUp = this.#catchUp();
    this.#tell();
  }

  get #heatIsSlow(): boolean {
    return this.store.scene.grid.cells.length > QUICK_HEAT_CELLS;
  }

  #abandon(): void {
    this.#workerHasGrid = this.#answered = false;
    this.#client.stop("the question has changed");
  }

  async #catchUp(): Promise<void> {
    this.busy = true;
    while (this.#stale) {
      this.#stale = false;
      try {
        await this.#answer(this.store.scene);
      } catch (error) {
        this.#workerHasGrid = this.#answered = false;
        if (!this.#stale) {
          this.outcome = { status: "failed", message: (error as Error).message };
          this.why = null;
          this.#setHeat(null);
        }
      }
      clearTimeout(this.#impatience);
      this.#impatience = undefined;
    }
    this.busy = false;
    this.#tell();
  }

  async #answer({ grid, piece, from, to, heat, why }: Scene): Promise<void> {
    const question = { grid: this.#workerHasGrid ? null : grid, piece, from, to };
    this.#workerHasGrid = true;
    const known = this.#answered && (this.outcome as Solved | BadPiece | null);
    const outcome = known || (await this.#client.call("solve", question));
    if (!this.#stale) this.#answered = true;
    // An answer that is one drag behind is worth showing; one for another scene is not.
    if (this.#stale && !this.outcome) return;

    const solved = outcome.status === "bad_piece" ? null : outcome;
    const wantsWhy = why && solved?.route === null;
    const wantsHeat = heat && solved !== null;
    this.outcome = outcome;
    if (solved && solved.piece.key !== this.piece?.key) this.piece = solved.piece;
    if (!wantsWhy) this.why = null;
    if (!wantsHeat) this.#setHeat(null);
    this.#tell();

    if (wantsHeat && !this.#stale) {
      const found = await this.#client.call("heat");
      if (this.outcome === outcome) this.#setHeat(found);
      this.#tell();
    }
    if (wantsWhy && !this.#stale) {
      const found = await this.#client.call("why").then(
        (walls) => ({ walls }),
        (error: Error) => ({ refusal: error.message }),
      );
      if (!this.#stale) this.why = found;
    }
  }

  #setHeat(heat: Heat | null): void {
    this.heat?.picture.close();
    this.heat = heat;
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
