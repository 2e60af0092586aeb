// A scene is everything that a link holds: a map, a piece, a start, a goal and what is shown.

import type { Cell, Kind } from "../gridmove/index.js";

export const MAX_SIDE = 8192;
export const MAX_CELLS = 4096 * 4096;
export const MAX_KINDS = 256;
export const MAX_FLOORS = 64;

export const GROUND: Kind = { symbol: ".", cost: 1 };
export const WALL: Kind = { symbol: "#", cost: 0 };

/** A cell on a floor. */
export interface Square {
  x: number;
  y: number;
  z: number;
}

export interface Size {
  width: number;
  height: number;
  layers: number;
}

export interface Grid extends Size {
  /** An index into `kinds` for each cell, floor after floor and row after row. */
  cells: Uint8Array<ArrayBuffer>;
  kinds: Kind[];
  /** In the same order; null where the ground is level. */
  heights: Uint8Array<ArrayBuffer> | null;
  /** Thin walls, from a file. One without `z` is on every floor. */
  fences: [Cell, Cell][];
}

export type Spot = Square & { pose?: string };
export type PieceSource = { name: string; resolution?: number } | { text: string };

// prettier-ignore
export const ICONS = [
  "tile", "key", "gem", "door", "ice", "switch", "cross", "bridge", "cracked", "up", "down",
] as const;

/** How the cells with a symbol are drawn. */
export interface Look {
  icon: (typeof ICONS)[number];
  hue: number;
}

export interface Scene {
  title: string;
  about: string;
  grid: Grid;
  looks: Record<string, Look>;
  piece: PieceSource;
  from: Spot;
  to: Spot;
  heat: boolean;
  why: boolean;
}

export function checkSize({ width, height, layers }: Size): void {
  if (![width, height, layers].every((side) => Number.isInteger(side) && side >= 1)) {
    throw new Error("a map's width, height and floors must be whole numbers, 1 or more");
  }
  const rows = height * layers;
  if (width > MAX_SIDE || rows > MAX_SIDE || width * rows > MAX_CELLS || layers > MAX_FLOORS) {
    throw new Error(
      `the map is ${width}x${height}${layers > 1 ? ` with ${layers} floors` : ""}, and the ` +
        `playground takes up to ${MAX_CELLS.toLocaleString("en")} cells, ${MAX_FLOORS} floors, ` +
        `and ${MAX_SIDE} columns or rows in all`,
    );
  }
}

export function contains({ width, height, layers }: Size, { x, y, z }: Square): boolean {
  return x >= 0 && y >= 0 && z >= 0 && x < width && y < height && z < layers;
}

export function clampTo<T extends Square>({ width, height, layers }: Size, square: T): T {
  const clamp = (value: number, count: number): number => Math.min(Math.max(value, 0), count - 1);
  const { x, y, z } = square;
  return { ...square, x: clamp(x, width), y: clamp(y, height), z: clamp(z, layers) };
}

export function indexOf({ width, height }: Size, { x, y, z }: Square): number {
  return (z * height + y) * width + x;
}

export function kindAt(grid: Grid, square: Square): Kind {
  return grid.kinds[grid.cells[indexOf(grid, square)] ?? 0] ?? WALL;
}

export function heightAt(grid: Grid, square: Square): number {
  return grid.heights?.[indexOf(grid, square)] ?? 0;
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
  const { cells, kinds, heights } = grid;
  return { ...grid, cells: cells.slice(), kinds: [...kinds], heights: heights?.slice() ?? null };
}

export function emptyGrid({ width, height, layers }: Size): Grid {
  checkSize({ width, height, layers });
  const cells = new Uint8Array(width * height * layers);
  return { width, height, layers, cells, kinds: [GROUND], heights: null, fences: [] };
}

/** Keeps the top-left corner of each floor; new cells are level ground. */
export function resizeGrid(old: Grid, size: Size): Grid {
  const grid = { ...emptyGrid(size), kinds: [...old.kinds] };
  grid.cells.fill(kindIndex(grid, GROUND));
  grid.heights = old.heights && new Uint8Array(grid.cells.length);
  grid.fences = old.fences.filter((ends) => ends.every((end) => contains(grid, { z: 0, ...end })));
  const kept = Math.min(grid.width, old.width);
  for (let z = 0; z < Math.min(grid.layers, old.layers); z++) {
    for (let y = 0; y < Math.min(grid.height, old.height); y++) {
      const [from, to] = [indexOf(old, { x: 0, y, z }), indexOf(grid, { x: 0, y, z })];
      grid.cells.set(old.cells.subarray(from, from + kept), to);
      if (old.heights) grid.heights?.set(old.heights.subarray(from, from + kept), to);
    }
  }
  return grid;
}
