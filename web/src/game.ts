// The visitor plays the level, one legal move at a time, against the best plan.

import type { Player } from "./player.js";
import { packRoute, sameState, type Step } from "./route.js";
import type { Solver } from "./solver.js";
import type { Store } from "./store.js";
import type { Turn } from "./worker/problem.js";

/** Picks one of the legal moves, or none. */
export type Choice = (turn: Turn) => Step | undefined;

export class Game {
  /** The start, and each state since. Empty while nobody plays. */
  #turns: Turn[] = [];
  /** Presses wait their turn, so that none is lost or acts on an old state. */
  #queue = Promise.resolve();
  #round = 0;
  readonly #listeners: (() => void)[] = [];

  constructor(
    store: Store,
    private readonly solver: Solver,
    private readonly player: Player,
  ) {
    store.watch(({ what }) => what === "view" || this.stop());
    // A search that was begun again has put its own plan in the player.
    solver.watch(() => this.turn && player.route === solver.solved?.route && this.stop());
  }

  /** Null while nobody plays. */
  get turn(): Turn | null {
    return this.#turns.at(-1) ?? null;
  }

  get moves(): number {
    return this.#turns.length - 1;
  }

  get spent(): number {
    return this.#turns.reduce((sum, { at }) => sum + at.cost, 0);
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  start(): void {
    this.#enqueue(async () => [await this.solver.turn(null)]);
  }

  stop(): void {
    this.#round++;
    if (this.turn) this.#show([]);
  }

  undo(): void {
    this.#enqueue(() => this.#turns.slice(0, Math.max(this.moves, 1)));
  }

  play(choose: Choice): void {
    this.#enqueue(async () => {
      const [turns, turn] = [this.#turns, this.turn];
      const step = turn && !turn.won ? choose(turn) : undefined;
      if (!turn || !step) return turns;
      // Pressing on lengthens a ride, which would otherwise be paid for twice.
      const longer = turns
        .at(-2)
        ?.options.find(
          (move) =>
            move.name === step.name &&
            step.name === turn.at.name &&
            sameState(move, step) &&
            goesStraightOn(turns.at(-2)?.at ?? step, turn.at, step),
        );
      return [...(longer ? turns.slice(0, -1) : turns), await this.solver.turn(longer ?? step)];
    });
  }

  #enqueue(next: () => Turn[] | Promise<Turn[]>): void {
    const round = this.#round;
    this.#queue = this.#queue
      .then(async () => {
        const turns = round === this.#round ? await next() : [];
        if (round === this.#round) this.#show(turns);
      })
      .catch(() => this.stop()); // the question has changed under it
  }

  #show(turns: Turn[]): void {
    this.#turns = turns;
    this.player.follow(turns.length > 0 ? packRoute(turns.map(({ at }) => at)) : null);
    for (const listener of this.#listeners) listener();
  }
}

function goesStraightOn(a: Step, b: Step, c: Step): boolean {
  const [first, second] = [
    { x: b.x - a.x, y: b.y - a.y },
    { x: c.x - b.x, y: c.y - b.y },
  ];
  return first.x * second.y === first.y * second.x && first.x * second.x + first.y * second.y > 0;
}
