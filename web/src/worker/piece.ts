// A piece, and what the page needs to know to draw it and its moves.

import { GridMap, Piece, Planner } from "../../gridmove/index.js";
import type { Counter, CurvePoint, Move, Pose, State } from "../../gridmove/index.js";
import type { Step } from "../route.js";
import type { PieceSource } from "../scene.js";

export interface PieceInfo {
  /** Tells one source from another. */
  key: string;
  name: string;
  text: string;
  poses: readonly Pose[];
  counters: readonly Counter[];
  warnings: readonly string[];
  /** The symbols of its rules that can be painted. */
  symbols: string[];
  /** As a Step has it, for the starting values. */
  closed: number;
  /** By "FROM,TO,DX,DY", with the indices of the poses. */
  curves: Map<string, readonly CurvePoint[]>;
  /** The rows that stand half a cell to the right, if it moves as on hexagons. */
  shifted: "odd" | "even" | null;
}

const MAX_SYMBOLS = 32;
/** Beyond so many sets of values, as with a counter of fuel, doors are drawn as at the start. */
const MAX_PROBES = 256;

export function makePiece(source: PieceSource): Piece {
  if ("text" in source) return Piece.parse(source.text);
  return Piece.named(source.name, { resolution: source.resolution });
}

export class Actor {
  readonly piece: Piece;
  readonly info: PieceInfo;
  /** For each symbol, a planner on ground that has only that symbol. */
  readonly #probes: Planner[];
  readonly #middle: number;
  readonly #closed = new Map<string, number>();

  constructor(source: PieceSource) {
    const piece = (this.piece = makePiece(source));
    const { name, text, poses, counters, warnings, moves } = piece;
    // Walls and plain costs have tools of their own, and `inscribed` belongs to costmaps.
    const symbols = piece.symbols
      .filter((symbol) => !/^(#|inscribed|[\d.]+)$/.test(symbol))
      .slice(0, MAX_SYMBOLS);
    this.#middle = poses
      .flatMap(({ cells }) => cells)
      .reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
    this.#probes = symbols.map((symbol) => {
      const side = 2 * this.#middle + 1;
      const map = GridMap.fromKinds(new Uint8Array(side * side), side, side, [{ symbol, cost: 1 }]);
      const planner = new Planner(map, piece);
      map.free();
      return planner;
    });
    const curves = new Map<string, readonly CurvePoint[]>();
    for (const { from, to, dx, dy, curve } of moves) {
      if (curve.length > 0) curves.set([this.#index(from), this.#index(to), dx, dy].join(), curve);
    }
    const slant = moves.find(({ on, dx, dy }) => on?.endsWith("rows") && dx > 0 && dy !== 0);
    this.info = {
      ...{ key: JSON.stringify(source), name, text, poses, counters, warnings, symbols, curves },
      closed: this.#probe({}),
      shifted: !slant ? null : slant.on === "odd-rows" ? "odd" : "even",
    };
  }

  step(state: State & Partial<Move>): Step {
    const { x, y, z = 0, pose, name = "start", cost = 0, counters = {} } = state;
    const values = this.piece.counters.map((counter) => counters[counter.name] ?? 0);
    let closed = values.length > 0 ? this.#closed.get(values.join()) : this.info.closed;
    if (closed === undefined && this.#closed.size < MAX_PROBES) {
      this.#closed.set(values.join(), (closed = this.#probe(counters)));
    }
    closed ??= this.info.closed;
    return { x, y, z, pose: this.#index(pose), name, cost, counters: values, closed };
  }

  state({ x, y, z, pose, counters }: Step): State {
    const values = this.piece.counters.map(({ name }, i) => [name, counters[i] ?? 0] as const);
    const { name } = this.piece.poses[pose] as Pose;
    return { x, y, z, pose: name, counters: Object.fromEntries(values) };
  }

  free(): void {
    for (const owner of [this.piece, ...this.#probes]) owner.free();
  }

  #index(pose: string): number {
    return this.piece.poses.findIndex(({ name }) => name === pose);
  }

  /** The library is asked, so that the page keeps no copy of the rules of terrain. */
  #probe(counters: Record<string, number>): number {
    const place = [this.#middle, this.#middle, "any"] as const;
    return this.#probes.reduce((closed, planner, i) => {
      const { status } = planner.solve({ from: place, to: place, counters, maxCost: 0 });
      return status === "start_blocked" ? (closed | (1 << i)) >>> 0 : closed;
    }, 0);
  }
}
