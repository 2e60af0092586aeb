// gridmove: the exact cheapest plan for any piece on a grid.

import { readString } from "./memory.js";
import { native } from "./native.js";

export { GridmoveError, type ErrorStatus } from "./error.js";
export { Field, type FieldArrays } from "./field.js";
export { GridMap } from "./map.js";
export { Piece } from "./piece.js";
export type { Counter, CurvePoint, PieceMove, PieceOptions, Pose } from "./piece.js";
export { Planner, solve } from "./planner.js";
export type { Layout, NamedPlace } from "./reading.js";
export { Search } from "./search.js";
export { Units, type UnitOptions } from "./units.js";
export type * from "./types.js";

/** The version of the C library inside. */
export const version: string = readString(native.gm_version());
