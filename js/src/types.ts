/** x counts columns from the left and y rows from the top, both from 0. */
export interface Cell {
  x: number;
  y: number;
}

export interface Rect extends Cell {
  width: number;
  height: number;
}

/** A position and a pose. */
export interface Placement extends Cell {
  pose: string;
}

export type CellLike = Cell | readonly [x: number, y: number];

/**
 * With no pose, a start is in the piece's first pose and a goal is a cell to cover. The pose "any"
 * is every pose that fits.
 */
export type Place = (Cell & { pose?: string }) | readonly [x: number, y: number, pose?: string];

export type Direction =
  "north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west" | "northwest";

/** What a cell is. */
export interface Kind {
  /** Above 0, or 0 for a wall. */
  cost: number;
  /** What a piece's terrain rules call it. */
  symbol?: string;
  /** Makes the cell one-way. */
  arrow?: "north" | "east" | "south" | "west";
}

export interface Query {
  /** One start or several. The default is the cells marked S in the map's text. */
  from?: Place | readonly Place[];
  /** One goal or several. The default is the cells marked G. */
  to?: Place | readonly Place[];
  /** Walls, for this query only. */
  blockers?: readonly CellLike[];
  /** Cells that may be crossed, but on which no plan ends. */
  allies?: readonly CellLike[];
  /** No move leaves a placement that covers one of these, unless it is a start. */
  stops?: readonly CellLike[];
  /** Look no further than this cost. */
  maxCost?: number;
  /** A goal without a pose is met by covering a cell this near, as |dx| + |dy|. */
  within?: number;
  /** Where no goal can be met, give a plan that gets as near as possible. */
  nearest?: boolean;
  /** Pause after about this many visits to tiles of 16x16 cells. Repeat the call to go on. */
  workLimit?: number;
}

/** One move of a plan, with where it lands and its own cost. */
export interface Move extends Placement {
  name: string;
  cost: number;
}

export interface Plan {
  status: "found" | "nearest";
  cost: number;
  start: Placement;
  moves: Move[];
}

export interface NoPlan {
  status: "start_blocked" | "goal_blocked" | "unreachable" | "over_limit" | "paused";
  cost: null;
  start: null;
  moves: [];
}

export type Answer = Plan | NoPlan;
export type Status = Answer["status"];

export interface RowOptions {
  /** Prices or adds symbols, as { "~": 3, D: "wall" } or "~=3,D=wall". */
  legend?: string | Readonly<Record<string, number | "wall" | "free" | "start" | "goal">>;
  /** Numbers are terrain costs, and 0 is a wall. */
  costs?: boolean;
}

export interface ReadOptions extends RowOptions {
  /** What the file is, where its content misleads. */
  format?: string;
  /** Lines to skip above a text map or a table. */
  skipLines?: number;
}
