import * as check from "./arguments.js";
import { call, collect, lastMessage, make } from "./call.js";
import { Codec, placeList, spellOut } from "./codec.js";
import { GridmoveError } from "./error.js";
import { Field } from "./field.js";
import { Handle } from "./handle.js";
import { withCallbacks } from "./host/imports.js";
import { GridMap } from "./map.js";
import { doubles, readWord, Scratch, view } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { Piece } from "./piece.js";
import { answer, freePlans, takePlans, writePlan } from "./plan.js";
import { CHECK_KEYS, FIELD_KEYS, PLAIN_KEYS, PLAN_KEYS, SOLVE_KEYS, writeQuery } from "./query.js";
import type { NamedPlace } from "./reading.js";
import { Search } from "./search.js";
import { gmCell, gmCondition, gmCount, gmState } from "./structs.js";
import type { Answer, Cell, Move, Place, PlainQuery, Plan, Query, Rows, State } from "./types.js";
import { placeOf, Units } from "./units.js";

type StartStatus = "found" | "start_blocked";

/** Room for this many legal moves is tried first. */
const USUAL_MOVES = 64;
const MAX_PLANS = 1 << 20;

function missing(role: string, key: string, mark: string): GridmoveError {
  return new GridmoveError(
    `there is no ${role}: give \`${key}\`, or mark it ${mark} in a text map`,
  );
}

/** Each call makes a new copy of a grid, which a paused search could not go on reading. */
function resumable(query: Query): Query {
  if (query.workLimit && (query.fromGrid ?? query.toGrid)) {
    throw new GridmoveError("with a grid and a workLimit, use planner.search(query)");
  }
  return query;
}

/** Rows are read knowing the piece's symbols, and a vehicle is measured by the map's resolution. */
function withBoth<T>(
  map: GridMap | Rows,
  piece: Piece | string,
  use: (map: GridMap, piece: Piece) => T,
): T {
  const isMade = map instanceof GridMap;
  if (!isMade && typeof map !== "string" && !Array.isArray(map)) {
    check.refuse("map", "a GridMap or rows", map);
  }
  if (typeof piece !== "string" && !(piece instanceof Piece)) {
    check.refuse("piece", "a Piece or a name", piece);
  }
  const used = typeof piece === "string" ? Piece.named(piece, isMade ? { map } : {}) : piece;
  let grid: GridMap | undefined;
  try {
    grid = isMade ? map : GridMap.fromRows(map, { piece: used });
    return use(grid, used);
  } finally {
    if (used !== piece) used.free();
    if (grid !== map) grid?.free();
  }
}

/** Answers queries for one piece on one map. Keep it: later queries reuse its work. */
export class Planner extends Owner {
  readonly #codec: Codec;
  readonly #map: Pointer;
  readonly #marks: { from: readonly Place[]; to: readonly Place[]; named: readonly NamedPlace[] };
  /** Its piece has `goal if`, so a query needs no goal. */
  readonly #hasOwnGoal: boolean;
  readonly #prepared: { landmarks: Pointer };

  /** `map` may be rows, as `GridMap.fromRows` takes them, and `piece` a name. */
  constructor(map: GridMap | Rows, piece: Piece | string = "walker") {
    const prepared = { landmarks: 0 };
    const [handle, codec, pointer, marks] = withBoth(map, piece, (grid, used) => {
      const [map, piece] = [grid.handle.pointer, used.handle.pointer];
      const made = Scratch.run((scratch) =>
        make(scratch, (...out) => native.gm_planner_new(map, piece, 0, ...out)),
      );
      return [
        new Handle("planner", made.pointer, destroyer(prepared), [grid.handle, used.handle]),
        new Codec(used.handle.share(), used, grid.source.frame, grid.layers),
        map,
        {
          from: withYaws(grid.starts, grid, "start"),
          to: withYaws(grid.goals, grid, "end"),
          named: grid.places,
        },
      ] as const;
    });
    super(handle);
    this.#codec = codec;
    this.#map = pointer;
    this.#marks = marks;
    this.#prepared = prepared;
    const goal = Scratch.run((scratch) =>
      gmCondition.returnedBy(scratch, (result) =>
        native.gm_piece_goal(result, codec.share.pointer),
      ),
    );
    this.#hasOwnGoal = goal.count > 0;
  }

  /** A cheapest plan from any start to any goal. */
  solve(query: Query = {}): Answer {
    const whole = resumable(this.#withEnds(query, SOLVE_KEYS));
    return this.#ask(whole, (scratch, planner, written) => {
      const extras = { query: whole, planner, written };
      return answer(
        scratch,
        this.#codec,
        (...out) => native.gm_planner_solve(planner, written, ...out),
        extras,
      );
    });
  }

  /** The cost of a cheapest plan, or null. */
  cost(query: PlainQuery = {}): number | null {
    return this.#ask(this.#withEnds(query), (scratch, planner, at) => {
      const cost = scratch.allocate(Float64Array.BYTES_PER_ELEMENT);
      const status = call((error) => native.gm_planner_cost(planner, at, cost, error));
      return status === "found" ? view().getFloat64(cost, true) : null;
    });
  }

  /** One row of a matrix: the cost from the starts to each goal alone, or -1. */
  costs(query: Omit<PlainQuery, "toGrid"> = {}): Float64Array {
    const whole = this.#withEnds(
      query,
      PLAIN_KEYS.filter((key) => key !== "toGrid"),
    );
    const goals = placeList(whole.to);
    return this.#ask({ ...whole, to: goals }, (scratch, planner, at) => {
      const costs = scratch.allocate(goals.length * Float64Array.BYTES_PER_ELEMENT);
      call((error) => native.gm_planner_costs(planner, at, costs, error));
      return doubles(costs, goals.length).slice();
    });
  }

  /** How many sequences of states are cheapest plans; "overflow" is past 64 bits. */
  count(query: PlainQuery = {}): bigint | "overflow" | "infinite" {
    return this.#ask(this.#withEnds(query), (scratch, planner, at) => {
      const count = scratch.allocate(gmCount.size);
      call((error) => native.gm_planner_count(planner, at, count, error));
      const exact = view().getBigUint64(count + gmCount.offsets.plans, true);
      return ([exact, "overflow", "infinite"] as const)[gmCount.read(count).kind as 0 | 1 | 2];
    });
  }

  /**
   * Walls whose removal gives a plan, none of them spare: empty if there is a plan already, and
   * null if no removal would do. Throws for a piece that could need a wall, as one that slides does.
   */
  why(query: PlainQuery = {}): Cell[] | null {
    return this.#ask(this.#withEnds(query), (scratch, planner, at) => {
      const count = scratch.allocate(4);
      const { status, pointer } = make(scratch, (walls, error) =>
        native.gm_planner_why(planner, at, walls, count, error),
      );
      if (status !== "found") return null;
      const walls = gmCell.readArray(pointer, readWord(count));
      if (this.#codec.layers === 1) return walls;
      const layers = native.gm_planner_why_layers(planner);
      return walls.map((wall, i) => ({ ...wall, z: readWord(layers + 4 * i) }));
    });
  }

  /** Up to `most` different cheapest plans. */
  plans(most: number, query: PlainQuery = {}): Plan[] {
    if (check.count("most", most) > MAX_PLANS) check.refuse("most", `${MAX_PLANS} or less`, most);
    return this.#ask(this.#withEnds(query), (scratch, planner, at) => {
      const { items, count } = collect(scratch, 4, most, (...out) =>
        native.gm_planner_plans(planner, at, ...out),
      );
      return takePlans(scratch, this.#codec, items, count);
    });
  }

  /** The legal moves from the start. */
  moves(query: PlainQuery = {}): { status: StartStatus; moves: Move[] } {
    return this.#ask(this.#withStart(query, PLAIN_KEYS), (scratch, planner, at) => {
      const body: Parameters<typeof collect>[3] = (...out) =>
        native.gm_planner_moves(planner, at, ...out);
      const { status, items, count } = collect(scratch, 4, USUAL_MOVES, body, freePlans);
      const moves = takePlans(scratch, this.#codec, items, count).flatMap((plan) => plan.moves);
      return { status: status as StartStatus, moves };
    });
  }

  /** The states that can be reached and from which no goal can: how many, and the `most` nearest. */
  traps(
    most: number,
    query: PlainQuery = {},
  ): { status: StartStatus; count: number; traps: State[] } {
    const limit = Math.min(most === Infinity ? most : check.count("most", most), 2 ** 31 - 1);
    return this.#ask(this.#withEnds(query), (scratch, planner, at) => {
      const counted = scratch.words([0]);
      const { status, pointer } = make(scratch, (traps, error) =>
        native.gm_planner_traps(planner, at, limit, traps, counted, error),
      );
      const count = readWord(counted) >>> 0;
      const read = (_: unknown, i: number): State =>
        this.#codec.readState(pointer + i * gmState.size);
      return {
        status: status as StartStatus,
        count,
        traps: Array.from({ length: Math.min(count, limit) }, read),
      };
    });
  }

  /**
   * Replays a plan on the map as it is now. Null if it is legal; else the index of the first bad
   * move, which is their number if the start, the end or the total is at fault.
   */
  check(
    plan: Pick<Plan, "start" | "moves" | "cost">,
    query: PlainQuery & Pick<Query, "advance"> = {},
  ): { move: number; message: string } | null {
    return this.#ask(this.#read(query, CHECK_KEYS), (scratch, _, at) => {
      const written = writePlan(scratch, this.#codec, plan);
      const { status, pointer: move } = make(scratch, (...out) =>
        native.gm_plan_check_states(this.#map, this.#codec.share.pointer, at, ...written, ...out),
      );
      return status === "found" ? null : { move, message: lastMessage() };
    });
  }

  /** The cost to everywhere `from` some starts, by default the map's, or `to` some goals. */
  field(query: PlainQuery & Pick<Query, "workLimit"> = {}): Field {
    const read = resumable(this.#read(query, FIELD_KEYS));
    const whole = (read.to ?? read.toGrid) ? read : { ...read, from: this.#start(read) };
    return this.#ask(whole, (scratch, planner, at) =>
      Field.made(scratch, this.#codec, whole, (...out) =>
        native.gm_planner_field(planner, at, ...out),
      ),
    );
  }

  /** A movement range: the cells of a field with their costs, in reading order. */
  range(query: PlainQuery): (Cell & { cost: number })[] {
    const field = this.field(check.options("the query", query, PLAIN_KEYS));
    try {
      const { layers } = this.#codec;
      const { x: left, y: top, width } = field.bounds;
      const cells: (Cell & { cost: number })[] = [];
      for (let z = 0; z < layers; z++) {
        field.costs({ area: field.bounds, z }).forEach((cost, i) => {
          if (cost < 0) return;
          const [x, y] = [left + (i % width), top + Math.floor(i / width)];
          cells.push(layers > 1 ? { x, y, z, cost } : { x, y, cost });
        });
      }
      return cells;
    } finally {
      field.free();
    }
  }

  /**
   * Begins a search that goes on over many calls: for a plan, or with only one end for a field. The
   * map's marks stand in only if neither end is given.
   */
  search(query: Query): Search {
    const read = this.#read(query, SOLVE_KEYS);
    const { from, fromGrid, to, toGrid, unit } = read;
    const hasEnd = (from ?? fromGrid ?? to ?? toGrid ?? unit) !== undefined;
    const start = unit === undefined ? from : this.#start(read);
    const whole = hasEnd ? { ...read, from: start } : this.#withEnds(query, SOLVE_KEYS);
    return this.#ask(whole, (scratch, planner, at) => {
      const { pointer } = make(scratch, (...out) => native.gm_search_new(planner, at, ...out));
      const borrowed = whole.units ? [this.handle, whole.units.handle] : [this.handle];
      const handle = new Handle("search", pointer, searchDestroyer(scratch.keep()), borrowed);
      return new Search(handle, this.#codec.copy(), { query: whole, planner, written: at });
    });
  }

  /**
   * Builds what speeds up about so many queries, and says whether that paid. `from` and `to` may
   * list some of them, to judge by. `progress` may not use gridmove; if it throws, preparing stops.
   */
  prepare(
    queries: number,
    options: Pick<Query, "from" | "to"> & { progress?: (done: number) => void } = {},
  ): boolean {
    const { progress, ...sample } = check.options("the options", options, [
      "from",
      "to",
      "progress",
    ]);
    const count = BigInt(check.count("queries", queries));
    return this.#ask(spellOut(sample, this.#marks.named), (scratch, planner, at) => {
      if (progress) native.js_tell_host_of_progress(at);
      let made = 0;
      try {
        withCallbacks({ progress }, () => {
          made = make(scratch, (...out) =>
            native.gm_planner_prepare(planner, count, at, ...out),
          ).pointer;
        });
        call((error) => native.gm_planner_use(planner, made, error));
        [this.#prepared.landmarks, made] = [made, this.#prepared.landmarks];
        return this.#prepared.landmarks !== 0;
      } finally {
        native.gm_landmarks_free(made);
      }
    });
  }

  override free(): void {
    super.free();
    this.#codec.share.free();
  }

  #read(query: Query, keys: readonly (keyof Query)[]): Query {
    return spellOut(check.options("the query", query, keys), this.#marks.named);
  }

  #start({ from, fromGrid, units, unit }: Query): Query["from"] {
    if (from !== undefined || fromGrid !== undefined) return from;
    return units instanceof Units && unit !== undefined ? placeOf(units, unit) : this.#marks.from;
  }

  #withStart(query: Query, keys: readonly (keyof Query)[]): Query {
    const read = this.#read(query, keys);
    const from = this.#start(read);
    if (placeList(from).length === 0 && !query.fromGrid) throw missing("start", "from", "S");
    return { ...read, from };
  }

  #withEnds(query: Query, keys: readonly (keyof Query)[] = PLAIN_KEYS): Query {
    const whole = this.#withStart(query, keys);
    const { toGrid, via, visit, lenient, to = toGrid ? [] : this.#marks.to } = whole;
    const needsNone =
      toGrid || lenient || this.#hasOwnGoal || placeList(via).length + placeList(visit).length > 0;
    if (placeList(to).length === 0 && !needsNone) throw missing("goal", "to", "G");
    return { ...whole, to };
  }

  #ask<T>(query: Query, ask: (scratch: Scratch, planner: Pointer, query: Pointer) => T): T {
    return Scratch.run((scratch) => {
      const at = writeQuery(scratch, this.#codec, query);
      return ask(scratch, this.handle.pointer, at);
    });
  }
}

/** Made apart from the constructor, whose scope would keep the planner from being collected. */
function destroyer(prepared: { landmarks: Pointer }): (planner: Pointer) => void {
  return (planner) => {
    native.gm_planner_free(planner);
    native.gm_landmarks_free(prepared.landmarks);
  };
}

/** A search reads the query's grids where they lie, so they last as long as it does. */
function searchDestroyer(query: Scratch): (search: Pointer) => void {
  return (search) => {
    native.gm_search_free(search);
    query.release();
  };
}

/** An SBPL environment's start and end have headings. */
function withYaws(marks: readonly Cell[], map: GridMap, name: string): readonly Place[] {
  const place = map.format === "sbpl" && map.places.find((known) => known.name === name);
  return place ? [place] : marks;
}

/** Answers one query and leaves nothing to free. For many queries, keep a Planner. */
export function solve(
  map: GridMap | Rows,
  piece: Piece | string = "walker",
  query: Omit<Query, "workLimit"> = {},
): Answer {
  check.options<Query>("the query", query, PLAN_KEYS);
  const planner = new Planner(map, piece);
  try {
    return planner.solve(query);
  } finally {
    planner.free();
  }
}
