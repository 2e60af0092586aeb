// Turns a map file into a grid with a start and a goal.

import { GridMap, GridmoveError, Planner } from "../../gridmove/index.js";
import type { Cell, RowOptions } from "../../gridmove/index.js";
import { checkSize, GROUND, WALL, type Grid, type PieceSource } from "../scene.js";
import { makeMap, makePiece } from "./problem.js";

export interface OpenedMap {
  grid: Grid;
  from: Cell;
  to: Cell;
  /** How the file was read, in words. */
  reading: string;
}

const MAX_FILE_BYTES = 128 << 20;
const CANDIDATE_ENDS = 200;

export async function openMap(
  file: Blob,
  options: RowOptions,
  piece: PieceSource,
): Promise<OpenedMap> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const image = isBrowserImage(bytes);
  const map = image ? makeMap(await decodeImage(file)) : GridMap.parse(bytes, options);
  try {
    checkSize(map.width, map.height);
    const grid = { width: map.width, height: map.height, ...map.toKinds() } as Grid;
    const ends = chooseEnds(map, grid, piece);
    const { starts, goals, notes } = map;
    const { format, rule } = image ? { format: "an image", rule: "dark pixels are walls" } : map;
    const reading = [`read as ${format}`, rule, ...notes].join("; ");
    return { grid, from: starts[0] ?? ends.from, to: goals[0] ?? ends.to, reading };
  } finally {
    map.free();
  }
}

/** PNG, JPEG, GIF or WebP. The package itself reads Netpbm and BMP. */
function isBrowserImage(bytes: Uint8Array): boolean {
  return /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s.test(
    String.fromCharCode(...bytes.subarray(0, 12)),
  );
}

async function decodeImage(file: Blob): Promise<Grid> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("the image is damaged, or too large for the browser");
  });
  const { width, height } = bitmap;
  checkSize(width, height);
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("the browser has no canvas to decode the image on");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const cells = new Uint8Array(width * height).map((_, i) => {
    // The library's own rule, so that the command finds the same walls.
    const grey =
      299 * (data[4 * i] ?? 0) + 587 * (data[4 * i + 1] ?? 0) + 114 * (data[4 * i + 2] ?? 0);
    return Math.round(grey / 1000) < 128 ? 1 : 0;
  });
  return { width, height, cells, kinds: [GROUND, WALL] };
}

/** Free cells spread evenly through the map, in reading order. */
function sampleFreeCells({ cells, kinds, width }: Grid): Cell[] {
  const isFree = kinds.map((kind) => kind.cost > 0);
  const free = cells.reduce((count, index) => count + Number(isFree[index]), 0);
  const stride = Math.ceil(free / CANDIDATE_ENDS);
  const sample: Cell[] = [];
  let seen = 0;
  cells.forEach((index, i) => {
    if (isFree[index] && seen++ % stride === 0) {
      sample.push({ x: i % width, y: Math.floor(i / width) });
    }
  });
  return sample;
}

/** Two cells far apart in the largest region that the piece can roam, so that there is a plan. */
function chooseEnds(map: GridMap, grid: Grid, source: PieceSource): { from: Cell; to: Cell } {
  const sample = sampleFreeCells(grid);
  const corner = { x: 0, y: 0 };
  let best = { from: sample[0] ?? corner, to: sample.at(-1) ?? corner, reached: 1 };
  let piece, planner;
  try {
    piece = makePiece(source);
    planner = new Planner(map, piece);
    const seen = new Set<Cell>();
    for (const from of sample) {
      if (seen.has(from)) continue;
      const costs = planner.costs({ from, to: sample });
      const reached = sample.filter((_, i) => (costs[i] ?? -1) >= 0);
      for (const cell of reached) seen.add(cell);
      const to = sample[costs.indexOf(Math.max(...costs))] ?? from;
      if (reached.length > best.reached) best = { from, to, reached: reached.length };
      if (best.reached > sample.length / 3) break;
    }
  } catch (error) {
    // A piece file with an error must not keep the map from opening.
    if (!(error instanceof GridmoveError)) throw error;
  } finally {
    planner?.free();
    piece?.free();
  }
  return best;
}
