// gridmove: the exact cheapest plan for any piece on a grid.

import { readString } from "./memory.js";
import { native } from "./native.js";

export { GridmoveError, type ErrorStatus } from "./error.js";
export { Field } from "./field.js";
export { GridMap, type Rows } from "./map.js";
export { Piece, type Pose } from "./piece.js";
export { Planner, solve, type PlainQuery } from "./planner.js";
export type * from "./types.js";

/** The version of the C library inside. */
export const version: string = readString(native.gm_version());
