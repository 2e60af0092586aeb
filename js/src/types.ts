import type { Piece } from "./piece.js";
import type { Units } from "./units.js";

/** x counts columns from the left and y rows from the top, both from 0. */
export interface Cell {
  x: number;
  y: number;
  /** The layer. Without it a start or a reading is in layer 0, and anything else in every layer. */
  z?: number;
}

export interface Rect extends Cell {
  width: number;
  height: number;
}

/** Metres in the map's frame. */
export interface Point {
  x: number;
  y: number;
}

/** So many cells, or metres as "0.25m". */
export type Length = number | `${number}m`;

/** A position and a pose. */
export interface Placement extends Cell {
  pose: string;
}

/** All that decides what a piece can do next. `z` and `counters` are there when they apply. */
export interface State extends Placement {
  counters?: Record<string, number>;
}

export type CellLike = Cell | readonly [x: number, y: number, z?: number];

/**
 * With no pose, a start is in the piece's first pose and a goal is a cell to cover. The pose "any"
 * is every pose that fits. A `yaw`, in radians in the map's frame, takes the nearest heading, as
 * does a pose such as "90deg" or "1.57rad".
 */
export type Place =
  | (Cell & { pose?: string; yaw?: number; counters?: Readonly<Record<string, number>> })
  | readonly [x: number, y: number, pose?: string]
  | readonly [x: number, y: number, z: number, pose?: string];

/** A string is the name of some of the map's `places`; in a list, of just one. */
export type Places = Place | string | readonly (Place | string)[];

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

/** A kind, a plain cost, or a wall. */
export type KindLike = Kind | number | "wall";

/** What each id among some cells stands for. */
export type Kinds =
  readonly KindLike[] | Readonly<Record<number, KindLike>> | ((id: number) => KindLike | undefined);

/** What the cells of another unit are to the one that moves: blockers, allies or stops. */
export type Contact = "block" | "pass" | "stop";

/** A query that is answered in one go, and exactly. */
export interface PlainQuery {
  /** One start or several. The default is the place of `unit`, or the cells marked S. */
  from?: Places;
  /** One goal or several. The default is the cells marked G. */
  to?: Places;
  /** What it costs to start, or to end, at each place of `from` or `to`. */
  fromCosts?: ArrayLike<number>;
  toCosts?: ArrayLike<number>;
  /** Such a cost for every cell of the map. All join the list, but those below 0 or infinite. */
  fromGrid?: ArrayLike<number>;
  toGrid?: ArrayLike<number>;
  /** The plan rests at each of these in order, before its goal if it has one. */
  via?: Places;
  /** The same in any order, for up to 16 places. With no goal, the plan ends at the last. */
  visit?: Places;
  /** Starting values of the piece's counters. The default is the start's own, or the piece's. */
  counters?: Readonly<Record<string, number>>;

  /** Walls, for this query only. */
  blockers?: readonly CellLike[];
  /** Cells that may be crossed, but on which no plan ends. */
  allies?: readonly CellLike[];
  /** No move leaves a placement that covers one of these, unless it is a start. */
  stops?: readonly CellLike[];
  /** The others on the map. */
  units?: Units;
  /** The id of the one that moves. It does not hinder itself, and its team's are its friends. */
  unit?: number;
  /** Whose units are friends, where no one unit moves. */
  team?: number;
  /** The defaults are "pass" and "block". */
  friends?: Contact;
  enemies?: Contact;

  /** Look no further than this cost. */
  maxCost?: number;
  /** A goal without a pose is met by covering a cell this near, by `metric`. */
  within?: number;
  metric?: "manhattan" | "chebyshev" | "euclid" | "hex";
  /** The cell that meets a goal from `within` must see it. */
  sight?: boolean;
  /** A goal with a pose is met from this far away, and by a heading so many degrees off. */
  tolerance?: Length;
  angleTolerance?: number;
  /** Among cheapest plans, prefer long straight runs or keep near the straight line. */
  ties?: "runs" | "line";
  /** No goals, or one off the map, is "goal_blocked" and not an exception. */
  lenient?: boolean;
}

export interface Query extends PlainQuery {
  /** Where no goal can be met, give a plan that gets as near as possible. */
  nearest?: boolean;
  /** Among equally near places, `nearest` first takes the goal's heading. */
  keepHeading?: boolean;
  /** One turn's walk: the longest beginning of the plan that costs at most this. */
  advance?: number;
  /** Adds `waypoints` to the plan. */
  smooth?: boolean;
  /** Adds `densePath` to the plan, with points at most this far apart. */
  densePath?: Length;
  /** Pause after about this many visits to tiles of 16x16 cells. Repeat the call to go on. */
  workLimit?: number;
}

/** One move of a plan, with the state that it leads to and its own cost. */
export interface Move extends State {
  name: string;
  cost: number;
  /** Which way it shifts the middle of the footprint, if it does. */
  direction: Direction | null;
}

/** A point of the true curve of a piece's pivot. */
export interface PathPoint {
  /** In cells, whose centres are whole. */
  x: number;
  y: number;
  z?: number;
  /** In the map's frame: metres and radians. Without a resolution a cell is 1 m. */
  xM: number;
  yM: number;
  yaw: number;
  /** The piece gets here backward. */
  reverse: boolean;
}

export interface Plan {
  status: "found" | "nearest" | "partial";
  cost: number;
  start: State;
  moves: Move[];
  /** The position of the start and of each landing. */
  path: [x: number, y: number, z?: number][];
  /** With `advance`: what the rest of the whole plan costs. */
  remaining?: number;
  /** With `smooth`: landings between which the piece can go in straight lines. */
  waypoints?: Cell[];
  densePath?: PathPoint[];
}

export interface NoPlan {
  status: "start_blocked" | "goal_blocked" | "unreachable" | "over_limit" | "paused";
  cost: null;
  start: null;
  moves: [];
  path: [];
}

export type Answer = Plan | NoPlan;
export type Status = Answer["status"];

/** Rows of text with one character a cell, or rows of numbers. */
export type Rows = string | readonly string[] | readonly (readonly (number | boolean)[])[];

/** A file's text or bytes, or what JSON.parse made of it. */
export type Content = Rows | Uint8Array | ArrayBuffer | object;

/** What may come with an array of cells. */
export interface ArrayOptions {
  /** Metres in a cell. */
  resolution?: number;
  /** The outer corner of the bottom-left cell. */
  origin?: Point;
  /** One for each cell, row after row. */
  heights?: ArrayLike<number>;
}

export interface RowOptions {
  /** Prices or adds symbols, as { "~": 3, D: "wall" } or "~=3,D=wall". */
  legend?: string | Readonly<Record<string, number | "wall" | "free" | "start" | "goal">>;
  /** Numbers are terrain costs, and 0 is a wall. */
  costs?: boolean;
  /** The symbols that this piece names need no legend. */
  piece?: Piece;
  /** Blank lines part the map, and its heights, into layers. */
  layers?: boolean;
  /** The first layer follows the last. */
  wrap?: boolean | "z";
  /** A second grid, of the map's shape; or true if the map's own numbers are its heights. */
  heights?: Content | boolean;
  /** Heights for its symbols, as { S: 0, E: 25 } or "S=0,E=25". */
  heightLegend?: string | Readonly<Record<string, number>>;
  /** Metres in a cell, in place of the file's own. */
  resolution?: number;
}

export interface ReadOptions extends RowOptions {
  /** What the file is, where its content misleads. */
  format?: string;
  /** Lines to skip above a text map or a table, and columns to its left. */
  skipLines?: number;
  skipColumns?: number;
  /** The files that the map names, by their paths from its folder: tilesets, levels, an image. */
  files?:
    | Readonly<Record<string, Content>>
    | ReadonlyMap<string, Content>
    | ((path: string) => Content | undefined);
  /** Further maps, each of which adds its layers. */
  layer?: readonly Content[];

  /** The Tiled or LDtk layers that hold the walls. */
  wallLayer?: string | readonly string[];
  /** The Tiled properties that are true of walls. */
  wallProperty?: string | readonly string[];
  /** Tiled's tiles that are walls: their numbers in the layers, or as "3,10-14" or "cave:2". */
  wallTiles?: string | readonly number[];
  /** A Tiled project, whose classes give default properties. */
  project?: Content;
  /** An LDtk level. The default is the first. */
  level?: string;

  /** What a ROS map's unknown cells are. */
  unknown?: "wall" | "free";
  freeThresh?: number;
  occupiedThresh?: number;
  /** Numbers or greys are the bytes of a Nav2 costmap. */
  costmap?: boolean;
  /** Nav2's filter masks: the YAML of each, whose image is among `files`. */
  keepout?: Content;
  speedMask?: Content;
}

/** A window of new cells, new heights, or both. Each array has the area's shape. */
export interface Patch {
  /** The default is the whole map. Without `z`, every layer changes. */
  area?: Rect;
  /** Only the cells where this is true, or not 0, change. */
  mask?: ArrayLike<number | boolean>;
  /** The new cells are all one kind, or ids of `kinds`, or costs, or the bytes of a costmap. */
  kind?: KindLike;
  cells?: ArrayLike<number>;
  kinds?: Kinds;
  costs?: ArrayLike<number>;
  costmap?: Uint8Array;
  unknown?: "wall" | "free";
  heights?: ArrayLike<number>;
  /** A wall stays a wall. */
  spareWalls?: boolean;
  /** Only costs change; symbols and arrows stay. */
  keepSymbols?: boolean;
}

/** Nav2's inflation: the nearer to a wall, the dearer. */
export interface Inflation {
  /** From the robot's centre to its nearest side. */
  inscribed?: Length;
  /** Per metre if the radius is in metres, else per cell. */
  decay?: number;
  /** A cell beside a wall costs up to 1 + this times as much. The default is 2. */
  weight?: number;
}
