// Translates places, queries and plans between JavaScript and C, which knows poses by number.

import * as check from "./arguments.js";
import { make } from "./call.js";
import type { Handle } from "./handle.js";
import { readString, Scratch, view } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmCell, gmPlace, gmPlanMove, gmQuery } from "./structs.js";
import type { Answer, CellLike, Move, NoPlan, Place, Plan, Query, Status } from "./types.js";

const BARE = -1;

export class Codec {
  readonly #moveNames = new Map<Pointer, string>();

  /** The codec owns `piece`, a share of its own. */
  constructor(
    readonly piece: Handle,
    readonly poseNames: readonly string[],
  ) {}

  pose(name: string | undefined): number {
    if (name === undefined) return BARE;
    const index = this.poseNames.indexOf(check.string("a pose", name));
    if (index >= 0) return index;
    // The library knows "any", and words the error for the rest.
    return Scratch.run((scratch) =>
      make(scratch, (pose, error) =>
        native.gm_piece_find_pose(this.piece.pointer, scratch.string(name), pose, error),
      ),
    ).pointer;
  }

  place(name: string, place: Place): ReturnType<typeof gmPlace.read> {
    const { x, y } = check.cell(name, place as CellLike);
    return { x, y, pose: this.pose("length" in place ? place[2] : place.pose) };
  }

  writeQuery(scratch: Scratch, query: Query): Pointer {
    const { maxCost = Infinity, within = 0, nearest = false, workLimit = 0 } = query;
    if (!(check.number("maxCost", maxCost) >= 0)) check.refuse("maxCost", "0 or more", maxCost);
    if (!Number.isSafeInteger(workLimit) || workLimit < 0) {
      check.refuse("workLimit", "a whole number, 0 or more", workLimit);
    }
    const starts = placeList(query.from).map((place) => this.place("from", place));
    const goals = placeList(query.to).map((place) => this.place("to", place));
    const [blockers, blockerCount] = writeCells(scratch, "blockers", query.blockers);
    const [allies, allyCount] = writeCells(scratch, "allies", query.allies);
    const [stops, stopCount] = writeCells(scratch, "stops", query.stops);
    return gmQuery.write(scratch, [
      {
        size: gmQuery.size,
        starts: gmPlace.write(scratch, starts),
        startCount: starts.length,
        goals: gmPlace.write(scratch, goals),
        goalCount: goals.length,
        ...{ blockers, blockerCount, allies, allyCount, stops, stopCount },
        maxCost: maxCost === Infinity ? -1 : maxCost,
        within: check.int32("within", within),
        nearest: Number(check.boolean("nearest", nearest)),
        workLimit,
      },
    ]);
  }

  /** Plans can have a million moves, so this does without the general reader of structs. */
  readMove(at: Pointer): Move {
    const memory = view();
    const { name, x, y, pose, cost } = gmPlanMove.offsets;
    return {
      name: this.#moveName(memory.getInt32(at + name, true)),
      x: memory.getInt32(at + x, true),
      y: memory.getInt32(at + y, true),
      pose: this.poseNames[memory.getInt32(at + pose, true)] as string,
      cost: memory.getFloat64(at + cost, true),
    };
  }

  /** Runs a call that may make a gm_plan, and copies that out. */
  answer(scratch: Scratch, body: (plan: Pointer, error: Pointer) => number): Answer {
    const { status, pointer: plan } = make(scratch, body);
    if (plan === 0) return noPlan(status);
    try {
      const at = scratch.allocate(gmPlace.size);
      native.gm_plan_start(at, plan);
      const { x, y, pose } = gmPlace.read(at);
      const first = native.gm_plan_moves(plan);
      const length = native.gm_plan_length(plan);
      const moves: Move[] = [];
      for (let i = 0; i < length; i++) moves.push(this.readMove(first + i * gmPlanMove.size));
      return {
        status: status as Plan["status"],
        cost: native.gm_plan_cost(plan),
        start: { x, y, pose: this.poseNames[pose] as string },
        moves,
      };
    } finally {
      native.gm_plan_free(plan);
    }
  }

  #moveName(at: Pointer): string {
    let name = this.#moveNames.get(at);
    if (name === undefined) this.#moveNames.set(at, (name = readString(at)));
    return name;
  }
}

export function noPlan(status: Status): NoPlan {
  return { status: status as NoPlan["status"], cost: null, start: null, moves: [] };
}

export function placeList(places: Query["from"]): Place[] {
  if (places === undefined) return [];
  const isList = Array.isArray(places) && (places.length === 0 || typeof places[0] === "object");
  return isList ? Array.from(places as Place[]) : [places as Place];
}

function writeCells(
  scratch: Scratch,
  name: string,
  given: readonly CellLike[] = [],
): [Pointer, number] {
  const cells = check.list(name, given).map((cell) => check.cell(`a cell of ${name}`, cell));
  return [cells.length > 0 ? gmCell.write(scratch, cells) : 0, cells.length];
}
