import * as check from "./arguments.js";
import { call } from "./call.js";
import { noPlan, type Codec } from "./codec.js";
import { GridmoveError } from "./error.js";
import type { Handle } from "./handle.js";
import { doubles, readWord, Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { gmPlace, gmPlanMove, gmRect } from "./structs.js";
import type { Answer, Move, Place, Rect } from "./types.js";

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
  readonly #whole: Rect;

  /** @internal `handle` holds NULL unless the status is "found". */
  constructor(handle: Handle, status: Field["status"], codec: Codec, whole: Rect) {
    super(handle);
    this.status = status;
    this.#codec = codec;
    this.#whole = whole;
    this.bounds = Scratch.run((scratch) => {
      const bounds = gmRect.write(scratch, [{}]);
      if (status === "found") native.gm_field_bounds(bounds, handle.pointer);
      return gmRect.read(bounds);
    });
  }

  /** Null where the field does not reach. */
  cost(place: Place): number | null {
    const cost = this.#at(place, -1, native.gm_field_cost);
    return cost < 0 ? null : cost;
  }

  /** The costs of `area` (by default the whole map), row after row, with -1 for none. */
  costs(options: { area?: Rect; pose?: string } = {}): Float64Array {
    const { area = this.#whole, pose } = check.options("the options", options, ["area", "pose"]);
    const rect = check.rect("area", area);
    if (rect.width < 0 || rect.height < 0) {
      throw new GridmoveError(`an area cannot be ${rect.width}x${rect.height}`);
    }
    const poseIndex = this.#codec.pose(pose);
    const field = this.handle.pointer;
    const count = rect.width * rect.height;
    return Scratch.run((scratch) => {
      const costs = scratch.allocate(count * Float64Array.BYTES_PER_ELEMENT);
      if (field !== 0 && count > 0) {
        const at = gmRect.write(scratch, [rect]);
        call((error) => native.gm_field_read(field, at, poseIndex, costs, rect.width, error));
      } else {
        doubles(costs, count).fill(-1);
      }
      return doubles(costs, count).slice();
    });
  }

  /** The plan behind `cost`: from a start to the place, or from the place to a goal. */
  plan(place: Place): Answer {
    return this.#at(place, noPlan(this.status), (field, at) =>
      Scratch.run((scratch) =>
        this.#codec.answer(scratch, (plan, error) => native.gm_field_plan(field, at, plan, error)),
      ),
    );
  }

  /** In a field to goals, the best move from a place. Null at a goal, or where there is no plan. */
  next(place: Place): Move | null {
    return this.#at(place, null, (field, at) =>
      Scratch.run((scratch) => {
        const move = scratch.allocate(gmPlanMove.size);
        const status = call((error) => native.gm_field_next(field, at, move, error));
        const moves = status === "found" && readWord(move + gmPlanMove.offsets.name) !== 0;
        return moves ? this.#codec.readMove(move) : null;
      }),
    );
  }

  override free(): void {
    super.free();
    this.#codec.piece.free();
  }

  #at<T>(place: Place, ifEmpty: T, ask: (field: Pointer, place: Pointer) => T): T {
    return Scratch.run((scratch) => {
      const at = gmPlace.write(scratch, [this.#codec.place("the place", place)]);
      return this.handle.pointer === 0 ? ifEmpty : ask(this.handle.pointer, at);
    });
  }
}
