// Where along the plan the piece is shown.

import type { Route } from "./route.js";
import type { Solver } from "./solver.js";

const MOVES_PER_SECOND = 2.5;
const STEP_SPEED = 6;
const LONGEST_SHOW_SECONDS = 15;

export class Player {
  route: Route | null = null;
  /** Moves made so far; a fraction is part of a move. */
  position = 0;
  playing = false;

  readonly #listeners: (() => void)[] = [];
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #best: Route | null = null;
  #target = 0;
  #frame = 0;

  constructor(solver: Solver) {
    solver.watch(() => {
      const best = solver.solved?.route ?? null;
      if (best === this.#best) return;
      this.#best = best;
      this.follow(null);
    });
  }

  /** Shows the visitor's own moves, gliding to the last; or with null, the best plan again. */
  follow(own: Route | null): void {
    this.route = own ?? this.#best;
    if (!own) return this.seek(0);
    this.position = Math.min(this.position, own.length);
    this.#glideTo(own.length, false);
  }

  get length(): number {
    return this.route?.length ?? 0;
  }

  /** The position to draw, which jumps from move to move for those who ask for less motion. */
  get shown(): number {
    return this.#calm.matches ? this.move : this.position;
  }

  /** The move being made, or just made. */
  get move(): number {
    return this.playing ? Math.ceil(this.position) : this.#target;
  }

  /** The last move that has landed, or nearly: the one whose counters hold. */
  get landed(): number {
    return Math.floor(this.shown + 0.2);
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  seek(move: number): void {
    this.position = move;
    this.#glideTo(move, false);
  }

  step(moves: number): void {
    this.#glideTo(Math.min(Math.max(this.move + moves, 0), this.length), false);
  }

  toggle(): void {
    if (this.playing) return this.step(0);
    if (this.position === this.length) this.position = 0;
    this.#glideTo(this.length, true);
  }

  #glideTo(target: number, playing: boolean): void {
    cancelAnimationFrame(this.#frame);
    const from = this.position;
    const distance = Math.abs(target - from);
    const speed = playing
      ? Math.max(MOVES_PER_SECOND, this.length / LONGEST_SHOW_SECONDS)
      : STEP_SPEED * Math.max(distance, 1);
    const began = performance.now();
    const advance = (): void => {
      const gone = ((performance.now() - began) / 1000) * speed;
      const arrived = gone >= distance;
      this.position = arrived ? target : from + Math.sign(target - from) * gone;
      this.playing = playing && !arrived;
      if (!arrived) this.#frame = requestAnimationFrame(advance);
      for (const listener of this.#listeners) listener();
    };
    this.#target = target;
    advance();
  }
}
