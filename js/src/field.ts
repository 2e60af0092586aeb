import * as check from "./arguments.js";
import { call, make } from "./call.js";
import { placeList, type Codec } from "./codec.js";
import { GridmoveError } from "./error.js";
import { Handle } from "./handle.js";
import { doubles, Scratch, words } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { answer, noPlan } from "./plan.js";
import { areaFields, gmFieldArrays, gmRect } from "./structs.js";
import type { Answer, Move, Place, Query, Rect } from "./types.js";

const NO_MOVE = -2;
/** SIZE_MAX. */
const EVERY_MOVE = -1;

/** What a field knows of each cell of an area, row after row. */
export interface FieldArrays {
  /** -1 where there is none. */
  costs: Float64Array;
  /**
   * The plan's first move in a field to goals, and its last in one from starts: an index into the
   * piece's moves, -1 for a link, or -2 for none.
   */
  moves: Int32Array;
  /** Two a cell: the x and y at that move's other end, or the cell's own. */
  neighbours: Int32Array;
  /** The index of the plan's start or goal, or -1. Those of a grid count on from the list's end. */
  ends: Int32Array;
}

interface Window {
  /** The default is the whole map. */
  area?: Rect;
  /** The default is the area's layer, or 0. */
  z?: number;
  pose?: string;
}

/**
 * The cost to everywhere from some starts, or to some goals from everywhere. It never changes.
 *
 * In a field from starts, a place without a pose is the cheapest way to cover the cell. In a field
 * to goals it is the position, in its best pose.
 */
export class Field extends Owner {
  /** Unless it is "found", the field reaches nothing. */
  readonly status: "found" | "start_blocked" | "goal_blocked" | "paused";
  /** The field reaches nothing outside this part of the map. */
  readonly bounds: Rect;
  readonly #codec: Codec;
  readonly #isFromStarts: boolean;

  /** `handle` holds NULL unless the status is "found". */
  private constructor(handle: Handle, status: Field["status"], codec: Codec, query: Query) {
    super(handle);
    this.status = status;
    this.#codec = codec;
    this.#isFromStarts = placeList(query.from).length > 0 || query.fromGrid !== undefined;
    this.bounds = Scratch.run((scratch) => {
      const bounds = gmRect.write(scratch, [{}]);
      if (status === "found") native.gm_field_bounds(bounds, handle.pointer);
      return gmRect.read(bounds);
    });
  }

  /** @internal Runs a call that may make a gm_field. */
  static made(
    scratch: Scratch,
    codec: Codec,
    query: Query,
    body: (field: Pointer, error: Pointer) => number,
  ): Field {
    const { status, pointer } = make(scratch, body);
    const handle = new Handle("field", pointer, native.gm_field_free, [codec.share]);
    return new Field(handle, status as Field["status"], codec.copy(), query);
  }

  /** Null where the field does not reach. */
  cost(place: Place): number | null {
    const cost = this.#at(place, -1, (_, field, state) => native.gm_field_state_cost(field, state));
    return cost < 0 ? null : cost;
  }

  /** The costs of an area, row after row, with -1 for none. */
  costs(window: Window = {}): Float64Array {
    return this.#read(window, false).costs;
  }

  /** With the costs, each cell's move and its nearest start or goal: a flow field. */
  arrays(window: Window = {}): FieldArrays {
    return this.#read(window, true);
  }

  /** The plan behind `cost`: from a start to the place, or from the place to a goal. */
  plan(place: Place): Answer {
    return this.#plan(place, EVERY_MOVE);
  }

  /** In a field to goals, the best move from a place. Null at a goal, or where there is no plan. */
  next(place: Place): Move | null {
    if (this.#isFromStarts && this.status === "found") {
      throw new GridmoveError("only a field to goals has a next move, and this one is from starts");
    }
    return this.#plan(place, 1).moves[0] ?? null;
  }

  override free(): void {
    super.free();
    this.#codec.share.free();
  }

  #plan(place: Place, most: number): Answer {
    return this.#at<Answer>(place, noPlan(this.status), (scratch, field, state) =>
      answer(scratch, this.#codec, (...out) =>
        native.gm_field_state_plan(field, state, most, ...out),
      ),
    );
  }

  #at<T>(
    place: Place,
    ifEmpty: T,
    ask: (scratch: Scratch, field: Pointer, state: Pointer) => T,
  ): T {
    return Scratch.run((scratch) => {
      const state = this.#codec.writeStates(scratch, "the place", [place]);
      return this.handle.pointer === 0 ? ifEmpty : ask(scratch, this.handle.pointer, state);
    });
  }

  /** Without `withMoves`, all but the costs are empty. */
  #read(window: Window, withMoves: boolean): FieldArrays {
    const { frame, layers } = this.#codec;
    const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
    const { area = whole, pose, z } = check.options("the options", window, ["area", "pose", "z"]);
    const rect = check.rect("area", area);
    if (rect.width < 0 || rect.height < 0) {
      throw new GridmoveError(`an area cannot be ${rect.width}x${rect.height}`);
    }
    const layer = z === undefined ? check.layer("area", area, layers, 0) : check.int32("z", z);
    const part = { ...areaFields(rect), layer, pose: this.#codec.pose(pose) };
    const field = this.handle.pointer;
    const count = rect.width * rect.height;
    const more = withMoves ? count : 0;
    return Scratch.run((scratch) => {
      const costs = scratch.allocate(8 * count);
      const [moves = 0, neighbours = 0, ends = 0] = withMoves
        ? [4, 8, 4].map((bytes) => scratch.allocate(bytes * count))
        : [];
      if (field !== 0 && count > 0) {
        const arrays = gmFieldArrays.write(scratch, [{ ...part, costs, moves, neighbours, ends }]);
        call((error) => native.gm_field_read_arrays(field, arrays, error));
      } else {
        doubles(costs, count).fill(-1);
        words(moves, more).fill(NO_MOVE);
        words(ends, more).fill(-1);
        for (let i = 0; i < more; i++) {
          words(neighbours + 8 * i, 2).set([rect.x + (i % rect.width), rect.y + i / rect.width]);
        }
      }
      return {
        costs: doubles(costs, count).slice(),
        moves: words(moves, more).slice(),
        neighbours: words(neighbours, 2 * more).slice(),
        ends: words(ends, more).slice(),
      };
    });
  }
}
