// A plan in typed arrays, which cross from the worker at once even with a million moves.

import type { Square } from "./scene.js";

/** A position, and an index into the piece's poses. */
export interface Stop extends Square {
  pose: number;
}

/** A move and the state that it leads to, or the start. */
export interface Step extends Stop {
  name: string;
  cost: number;
  counters: number[];
  /** A bit for each of the piece's symbols that is a wall to it, with these counters. */
  closed: number;
}

/** Index 0 is the start, and index i the landing of move i. */
export interface Route {
  length: number;
  x: Int32Array;
  y: Int32Array;
  z: Uint8Array;
  pose: Uint8Array;
  /** The cost so far. */
  total: Float64Array;
  /** An index into `names`. */
  name: Uint16Array;
  names: string[];
  /** For each counter, its value at each index. */
  counters: Int32Array[];
  closed: Uint32Array;
}

export function packRoute(steps: readonly Step[]): Route {
  const names = [...new Set(steps.map((step) => step.name))];
  let total = 0;
  return {
    length: steps.length - 1,
    x: Int32Array.from(steps, (step) => step.x),
    y: Int32Array.from(steps, (step) => step.y),
    z: Uint8Array.from(steps, (step) => step.z),
    pose: Uint8Array.from(steps, (step) => step.pose),
    total: Float64Array.from(steps, (step) => (total += step.cost)),
    name: Uint16Array.from(steps, (step) => names.indexOf(step.name)),
    names,
    counters: (steps[0]?.counters ?? []).map((_, i) =>
      Int32Array.from(steps, (step) => step.counters[i] ?? 0),
    ),
    closed: Uint32Array.from(steps, (step) => step.closed),
  };
}

export function stopAt({ x, y, z, pose }: Route, index: number): Stop {
  return { x: x[index] ?? 0, y: y[index] ?? 0, z: z[index] ?? 0, pose: pose[index] ?? 0 };
}

/** The counters that move `index` changes. */
export function changedCounters(route: Route, index: number): number[] {
  return route.counters.flatMap((values, i) =>
    index > 0 && values[index] !== values[index - 1] ? [i] : [],
  );
}

/** Whether move `index` does just what the move before it did, which changed no counter. */
export function repeats(route: Route, index: number): boolean {
  if (index < 2 || index > route.length) return false;
  const [a, b, c] = [stopAt(route, index - 2), stopAt(route, index - 1), stopAt(route, index)];
  return (
    route.name[index] === route.name[index - 1] &&
    a.pose === b.pose &&
    b.pose === c.pose &&
    c.x - b.x === b.x - a.x &&
    c.y - b.y === b.y - a.y &&
    c.z - b.z === b.z - a.z &&
    changedCounters(route, index - 1).length === 0
  );
}

export function sameState(a: Step, b: Step): boolean {
  const key = ({ x, y, z, pose, counters }: Step): string => [x, y, z, pose, ...counters].join();
  return key(a) === key(b);
}
