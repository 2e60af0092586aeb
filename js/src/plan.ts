// Copies a gm_plan out as a plain object.

import * as check from "./arguments.js";
import { call, collect, make } from "./call.js";
import type { Codec } from "./codec.js";
import { readWord, view, words, type Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmPathPoint, gmPlanMove, gmPose2d, gmState } from "./structs.js";
import type { Answer, Cell, Move, NoPlan, PathPoint, Plan, Query, Status } from "./types.js";

/** What the caller asked to have added to a plan. Waypoints need the planner and its gm_query. */
export interface Extras {
  query: Query;
  planner: Pointer;
  written: Pointer;
}

export function noPlan(status: Status): NoPlan {
  return { status: status as NoPlan["status"], cost: null, start: null, moves: [], path: [] };
}

/** Runs a call that may make a gm_plan. */
export function answer(
  scratch: Scratch,
  codec: Codec,
  body: (plan: Pointer, error: Pointer) => number,
  extras?: Extras,
): Answer {
  const { status, pointer } = make(scratch, body);
  if (pointer === 0) return noPlan(status);
  try {
    const plan = readPlan(scratch, codec, pointer, status as Plan["status"]);
    if (extras) addExtras(scratch, codec, pointer, plan, extras);
    return plan;
  } finally {
    native.gm_plan_free(pointer);
  }
}

/** Copies out, and releases, an array of gm_plan. */
export function takePlans(scratch: Scratch, codec: Codec, plans: Pointer, count: number): Plan[] {
  try {
    return [...words(plans, count)].map((plan) => readPlan(scratch, codec, plan, "found"));
  } finally {
    freePlans(plans, count);
  }
}

export function freePlans(plans: Pointer, count: number): void {
  for (let i = 0; i < count; i++) native.gm_plan_free(readWord(plans + 4 * i));
}

/** Plans can have a million moves, so this does without the general reader of structs. */
function readPlan(scratch: Scratch, codec: Codec, plan: Pointer, status: Plan["status"]): Plan {
  const state = scratch.allocate(gmState.size);
  native.gm_plan_state(state, plan, 0);
  const start = codec.readState(state);
  const { name, "to.x": x, "to.y": y, "to.pose": pose, cost } = gmPlanMove.offsets;
  const [first, length] = [native.gm_plan_moves(plan), native.gm_plan_length(plan)];
  const { hasStates } = codec;
  const memory = view(); // reading a plan allocates nothing
  const moves: Move[] = [];
  for (let i = 0, at = first; i < length; i++, at += gmPlanMove.size) {
    const move: Move = {
      name: codec.name(memory.getInt32(at + name, true)),
      x: memory.getInt32(at + x, true),
      y: memory.getInt32(at + y, true),
      pose: codec.poseName(memory.getInt32(at + pose, true)),
      cost: memory.getFloat64(at + cost, true),
      direction: check.DIRECTIONS[native.gm_plan_direction(plan, i)] ?? null,
    };
    if (hasStates) {
      native.gm_plan_state(state, plan, i + 1);
      Object.assign(move, codec.readState(state));
    }
    moves.push(move);
  }
  const position = ({ x, y, z }: Cell): Plan["path"][0] => (z === undefined ? [x, y] : [x, y, z]);
  const path = [position(start)].concat(moves.map(position));
  return { status, cost: native.gm_plan_cost(plan), start, moves, path };
}

function addExtras(
  scratch: Scratch,
  codec: Codec,
  pointer: Pointer,
  plan: Plan,
  extras: Extras,
): void {
  const { advance, smooth = false, densePath } = extras.query;
  if (advance !== undefined) plan.remaining = native.gm_plan_remaining(pointer);
  if (check.boolean("smooth", smooth)) {
    const [indices, count] = [scratch.allocate(4 * plan.path.length), scratch.allocate(4)];
    const { planner, written } = extras;
    call((error) => native.gm_planner_smooth(planner, written, pointer, indices, count, error));
    plan.waypoints = Array.from(words(indices, readWord(count)), (index) => {
      const { x, y, z } = plan.moves[index - 1] ?? plan.start;
      return z === undefined ? { x, y } : { x, y, z };
    });
  }
  if (densePath !== undefined) {
    const step = codec.frame.cells("densePath", densePath);
    plan.densePath = readDensePath(scratch, codec, pointer, step);
  }
}

function readDensePath(scratch: Scratch, codec: Codec, plan: Pointer, step: number): PathPoint[] {
  const { frame, layers, share } = codec;
  const { items, count } = collect(scratch, gmPathPoint.size, 0, (points, ...out) =>
    native.gm_plan_path(plan, share.pointer, step, points, gmPathPoint.size, ...out),
  );
  const [written, pose] = [frame.write(scratch), scratch.allocate(gmPose2d.size)];
  return gmPathPoint.readArray(items, count).map(({ x, y, layer, reverse }, i) => {
    native.gm_frame_pose(pose, written, Number(frame.yDown), items + i * gmPathPoint.size);
    const { x: xM, y: yM, yaw } = gmPose2d.read(pose);
    return { x, y, ...(layers > 1 && { z: layer }), xM, yM, yaw, reverse: reverse !== 0 };
  });
}

/** The arguments that gm_plan_check_states takes after its query. */
export function writePlan(
  scratch: Scratch,
  codec: Codec,
  plan: Pick<Plan, "start" | "moves" | "cost">,
): [states: Pointer, moves: Pointer, count: number, cost: number] {
  if (!plan?.start) check.refuse("plan", "a plan, with a start and moves", plan);
  const moves = check.list("moves", plan.moves);
  const written = moves.map((move) => {
    const { x, y, pose } = codec.place("a move", move);
    const name = scratch.string(check.string("a move's name", move.name));
    const cost = check.number("a move's cost", move.cost);
    return { name, "to.x": x, "to.y": y, "to.pose": pose, cost };
  });
  const states = codec.writeStates(scratch, "a state", [plan.start, ...moves]);
  return [
    states,
    gmPlanMove.write(scratch, written),
    moves.length,
    check.number("cost", plan.cost),
  ];
}
