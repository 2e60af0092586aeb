import * as check from "./arguments.js";
import { call, make } from "./call.js";
import { Codec, placeList } from "./codec.js";
import { GridmoveError } from "./error.js";
import { Field } from "./field.js";
import { Handle } from "./handle.js";
import { GridMap, type Rows } from "./map.js";
import { doubles, readWord, Scratch, view } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { Piece } from "./piece.js";
import { gmCell, gmCount } from "./structs.js";
import type { Answer, Cell, Query, Rect } from "./types.js";

/** A query that is answered in one go, and exactly. */
export type PlainQuery = Omit<Query, "nearest" | "workLimit">;

const PLAIN_KEYS = ["from", "to", "blockers", "allies", "stops", "maxCost", "within"] as const;
const FIELD_KEYS = [...PLAIN_KEYS, "workLimit"] as const;
const SOLVE_KEYS = [...FIELD_KEYS, "nearest"] as const;

function missing(role: string, key: string, mark: string): GridmoveError {
  return new GridmoveError(
    `there is no ${role}: give \`${key}\`, or mark it ${mark} in a text map`,
  );
}

function asMap(map: GridMap | Rows): GridMap {
  if (map instanceof GridMap) return map;
  const isRows = typeof map === "string" || Array.isArray(map);
  return isRows ? GridMap.fromRows(map) : check.refuse("map", "a GridMap or rows", map);
}

function asPiece(piece: Piece | string): Piece {
  if (typeof piece === "string") return Piece.named(piece);
  return piece instanceof Piece ? piece : check.refuse("piece", "a Piece or a name", piece);
}

/** Answers queries for one piece on one map. Keep it: later queries reuse its work. */
export class Planner extends Owner {
  readonly #codec: Codec;
  readonly #marks: Pick<Query, "from" | "to">;
  readonly #whole: Rect;

  /** `map` may be rows, as `GridMap.fromRows` takes them, and `piece` a name. */
  constructor(map: GridMap | Rows, piece: Piece | string = "walker") {
    const grid = asMap(map);
    let used: Piece | undefined, handle: Handle, codec: Codec;
    try {
      used = asPiece(piece);
      const borrowed = [grid.handle, used.handle] as const;
      const { pointer } = Scratch.run((scratch) =>
        make(scratch, (planner, error) =>
          native.gm_planner_new(borrowed[0].pointer, borrowed[1].pointer, 0, planner, error),
        ),
      );
      handle = new Handle("planner", pointer, native.gm_planner_free, borrowed);
      codec = new Codec(
        used.handle.share(),
        used.poses.map((pose) => pose.name),
      );
    } finally {
      // The planner has its own share of what was made here.
      if (used !== piece) used?.free();
      if (grid !== map) grid.free();
    }
    super(handle);
    this.#codec = codec;
    this.#marks = { from: grid.starts, to: grid.goals };
    this.#whole = { x: 0, y: 0, width: grid.width, height: grid.height };
  }

  /** A cheapest plan from any start to any goal. */
  solve(query: Query = {}): Answer {
    return this.#ask(this.#withMarks(query, SOLVE_KEYS), (scratch, planner, at) =>
      this.#codec.answer(scratch, (plan, error) =>
        native.gm_planner_solve(planner, at, plan, error),
      ),
    );
  }

  /** The cost of a cheapest plan, or null. */
  cost(query: PlainQuery = {}): number | null {
    return this.#ask(this.#withMarks(query, PLAIN_KEYS), (scratch, planner, at) => {
      const cost = scratch.allocate(Float64Array.BYTES_PER_ELEMENT);
      const status = call((error) => native.gm_planner_cost(planner, at, cost, error));
      return status === "found" ? view().getFloat64(cost, true) : null;
    });
  }

  /** One row of a matrix: the cost from the starts to each goal alone, or -1. */
  costs(query: PlainQuery = {}): Float64Array {
    const whole = this.#withMarks(query, PLAIN_KEYS);
    const goals = placeList(whole.to);
    return this.#ask({ ...whole, to: goals }, (scratch, planner, at) => {
      const costs = scratch.allocate(goals.length * Float64Array.BYTES_PER_ELEMENT);
      call((error) => native.gm_planner_costs(planner, at, costs, error));
      return doubles(costs, goals.length).slice();
    });
  }

  /** How many sequences of placements are cheapest plans; "overflow" is past 64 bits. */
  count(query: PlainQuery = {}): bigint | "overflow" | "infinite" {
    return this.#ask(this.#withMarks(query, PLAIN_KEYS), (scratch, planner, at) => {
      const count = scratch.allocate(gmCount.size);
      call((error) => native.gm_planner_count(planner, at, count, error));
      const exact = view().getBigUint64(count + gmCount.offsets.plans, true);
      return ([exact, "overflow", "infinite"] as const)[gmCount.read(count).kind as 0 | 1 | 2];
    });
  }

  /**
   * Walls whose removal gives a plan, none of them spare: empty if there is a plan already, and
   * null if no removal would do. Throws for a piece that slides.
   */
  why(query: PlainQuery = {}): Cell[] | null {
    return this.#ask(this.#withMarks(query, PLAIN_KEYS), (scratch, planner, at) => {
      const count = scratch.allocate(4);
      const { status, pointer } = make(scratch, (walls, error) =>
        native.gm_planner_why(planner, at, walls, count, error),
      );
      return status === "found" ? gmCell.readArray(pointer, readWord(count)) : null;
    });
  }

  /** The cost to everywhere `from` some starts, by default the map's, or `to` some goals. */
  field(query: Omit<Query, "nearest"> = {}): Field {
    const { from, to } = check.options("the query", query, FIELD_KEYS);
    const whole = (from ?? to) ? query : { ...query, from: this.#marks.from };
    return this.#ask(whole, (scratch, planner, at) => {
      const { status, pointer } = make(scratch, (field, error) =>
        native.gm_planner_field(planner, at, field, error),
      );
      const { piece, poseNames } = this.#codec;
      const handle = new Handle("field", pointer, native.gm_field_free, [piece]);
      const codec = new Codec(piece.share(), poseNames);
      return new Field(handle, status as Field["status"], codec, this.#whole);
    });
  }

  /** A movement range: the cells of a field with their costs, in reading order. */
  range(query: PlainQuery): (Cell & { cost: number })[] {
    const field = this.field(check.options("the query", query, PLAIN_KEYS));
    try {
      const { x, y, width } = field.bounds;
      const cells: (Cell & { cost: number })[] = [];
      field.costs({ area: field.bounds }).forEach((cost, i) => {
        if (cost >= 0) cells.push({ x: x + (i % width), y: y + Math.floor(i / width), cost });
      });
      return cells;
    } finally {
      field.free();
    }
  }

  override free(): void {
    super.free();
    this.#codec.piece.free();
  }

  #withMarks(query: Query, keys: readonly (keyof Query)[]): Query {
    const { from = this.#marks.from, to = this.#marks.to } = check.options(
      "the query",
      query,
      keys,
    );
    if (placeList(from).length === 0) throw missing("start", "from", "S");
    if (placeList(to).length === 0) throw missing("goal", "to", "G");
    return { ...query, from, to };
  }

  #ask<T>(query: Query, ask: (scratch: Scratch, planner: Pointer, query: Pointer) => T): T {
    return Scratch.run((scratch) => {
      const at = this.#codec.writeQuery(scratch, query);
      return ask(scratch, this.handle.pointer, at);
    });
  }
}

/** Answers one query and leaves nothing to free. For many queries, keep a Planner. */
export function solve(
  map: GridMap | Rows,
  piece: Piece | string = "walker",
  query: Omit<Query, "workLimit"> = {},
): Answer {
  check.options<Query>("the query", query, [...PLAIN_KEYS, "nearest"]);
  const planner = new Planner(map, piece);
  try {
    return planner.solve(query);
  } finally {
    planner.free();
  }
}
