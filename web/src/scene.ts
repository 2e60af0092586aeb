// A scene is everything that a link holds: a map, a piece, a start, a goal and what is shown.

import type { Cell, Kind } from "../gridmove/index.js";

export const MAX_SIDE = 8192;
export const MAX_CELLS = 4096 * 4096;
export const MAX_KINDS = 256;

export const GROUND: Kind = { symbol: ".", cost: 1 };
export const WALL: Kind = { symbol: "#", cost: 0 };

export interface Grid {
  width: number;
  height: number;
  /** An index into `kinds` for each cell, row after row. */
  cells: Uint8Array<ArrayBuffer>;
  kinds: Kind[];
}

export type Spot = Cell & { pose?: string };
export type PieceSource = { name: string } | { text: string };

export interface Scene {
  title: string;
  grid: Grid;
  piece: PieceSource;
  from: Spot;
  to: Spot;
  heat: boolean;
  why: boolean;
}

export function checkSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1)) {
    throw new Error("a map's width and height must be whole numbers, 1 or more");
  }
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_CELLS) {
    throw new Error(
      `the map is ${width}x${height}, and the playground takes up to ` +
        `${MAX_CELLS.toLocaleString("en")} cells and ${MAX_SIDE} a side`,
    );
  }
}

export function contains(grid: Grid, { x, y }: Cell): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

export function clampTo<T extends Cell>(grid: Grid, cell: T): T {
  return {
    ...cell,
    x: Math.min(Math.max(cell.x, 0), grid.width - 1),
    y: Math.min(Math.max(cell.y, 0), grid.height - 1),
  };
}

export function kindAt(grid: Grid, { x, y }: Cell): Kind {
  return grid.kinds[grid.cells[y * grid.width + x] ?? 0] ?? WALL;
}

export function sameKind(a: Kind, b: Kind): boolean {
  return a.cost === b.cost && a.symbol === b.symbol && a.arrow === b.arrow;
}

/** Adds the kind to the grid's if it is new. */
export function kindIndex(grid: Grid, kind: Kind): number {
  const index = grid.kinds.findIndex((known) => sameKind(known, kind));
  if (index >= 0) return index;
  if (grid.kinds.length === MAX_KINDS) throw new Error(`a map holds ${MAX_KINDS} kinds of cell`);
  return grid.kinds.push(kind) - 1;
}

export function copyGrid(grid: Grid): Grid {
  return { ...grid, cells: grid.cells.slice(), kinds: [...grid.kinds] };
}

export function emptyGrid(width: number, height: number): Grid {
  checkSize(width, height);
  return { width, height, cells: new Uint8Array(width * height), kinds: [GROUND] };
}

/** Keeps the top-left corner; new cells are ground. */
export function resizeGrid(old: Grid, width: number, height: number): Grid {
  const grid = { ...emptyGrid(width, height), kinds: [...old.kinds] };
  grid.cells.fill(kindIndex(grid, GROUND));
  const kept = Math.min(width, old.width);
  for (let y = 0; y < Math.min(height, old.height); y++) {
    grid.cells.set(old.cells.subarray(y * old.width, y * old.width + kept), y * width);
  }
  return grid;
}
