// A plan in typed arrays, which cross from the worker at once even with a million moves.

import type { Plan, Pose } from "../gridmove/index.js";

/** Index 0 is the start, and index i the landing of move i. */
export interface Route {
  length: number;
  x: Int32Array;
  y: Int32Array;
  pose: Uint8Array;
  /** The cost so far. */
  total: Float64Array;
  /** An index into `names`. */
  name: Uint16Array;
  names: string[];
}

/** A position, and an index into the piece's poses. */
export interface Stop {
  x: number;
  y: number;
  pose: number;
}

export function packRoute(plan: Plan, poses: readonly Pose[]): Route {
  const stops = [{ ...plan.start, name: "start", cost: 0 }, ...plan.moves];
  const names = [...new Set(stops.map((stop) => stop.name))];
  let total = 0;
  return {
    length: plan.moves.length,
    x: Int32Array.from(stops, (stop) => stop.x),
    y: Int32Array.from(stops, (stop) => stop.y),
    pose: Uint8Array.from(stops, (stop) => poses.findIndex((pose) => pose.name === stop.pose)),
    total: Float64Array.from(stops, (stop) => (total += stop.cost)),
    name: Uint16Array.from(stops, (stop) => names.indexOf(stop.name)),
    names,
  };
}

export function stopAt(route: Route, index: number): Stop {
  return { x: route.x[index] ?? 0, y: route.y[index] ?? 0, pose: route.pose[index] ?? 0 };
}

/** Whether move `index` does just what the move before it did. */
export function repeats(route: Route, index: number): boolean {
  if (index < 2 || index > route.length) return false;
  const [a, b, c] = [stopAt(route, index - 2), stopAt(route, index - 1), stopAt(route, index)];
  return (
    route.name[index] === route.name[index - 1] &&
    a.pose === b.pose &&
    b.pose === c.pose &&
    c.x - b.x === b.x - a.x &&
    c.y - b.y === b.y - a.y
  );
}
