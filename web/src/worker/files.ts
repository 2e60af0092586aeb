// Turns a map file, with the files that it names, into a grid with a piece, a start and a goal.

import { GridMap, GridmoveError, type Piece, type ReadOptions } from "../../gridmove/index.js";
import { checkSize, emptyGrid, GROUND, WALL } from "../scene.js";
import type { Grid, PieceSource, Scene } from "../scene.js";
import { suit } from "./ends.js";
import { makePiece } from "./piece.js";
import { makeMap } from "./problem.js";

/** `about` says how the file was read. */
export type OpenedMap = Pick<Scene, "grid" | "piece" | "from" | "to" | "about">;

const MAX_FILE_BYTES = 128 << 20;
const MAX_HEIGHT = 255;

export async function openMap(
  file: File,
  others: File[],
  options: ReadOptions,
  wanted: PieceSource,
): Promise<OpenedMap> {
  const bytes = await bytesOf(file);
  const files = new Map<string, Uint8Array>();
  for (const other of others) files.set(other.name, await bytesOf(other));
  const image = isBrowserImage(bytes);
  const map = image ? makeMap(await decodeImage(file)) : parse(bytes, options, files, wanted);
  try {
    const grid = gridOf(map);
    const { from, to, piece } = suit(map, grid, wanted);
    const { format, rule } = image ? { format: "an image", rule: "dark pixels are walls" } : map;
    const words = [`Read as ${format}`, rule, ...map.notes];
    if (piece !== wanted && "name" in piece) words.push(`the piece ${piece.name} suits it`);
    return {
      grid,
      piece,
      from: { z: 0, ...(map.starts[0] ?? from) },
      to: { z: 0, ...(map.goals[0] ?? to) },
      about: `${words.join("; ")}.`,
    };
  } finally {
    map.free();
  }
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES >> 20} MiB`);
  return new Uint8Array(await file.arrayBuffer());
}

function parse(
  bytes: Uint8Array,
  { heights, ...options }: ReadOptions,
  files: Map<string, Uint8Array>,
  source: PieceSource,
): GridMap {
  let piece: Piece | undefined;
  try {
    piece = makePiece(source);
  } catch (error) {
    if (!(error instanceof GridmoveError)) throw error;
  }
  if (typeof heights === "string" && !files.has(heights)) {
    throw new Error(`choose the heights' file, ${heights}, together with the map`);
  }
  try {
    return GridMap.parse(bytes, {
      ...options,
      piece,
      project: [...files].find(([name]) => name.endsWith(".tiled-project"))?.[1],
      heights: typeof heights === "string" ? files.get(heights) : undefined,
      files: (path) => files.get(path.slice(path.lastIndexOf("/") + 1)), // a page sees no folders
    });
  } finally {
    piece?.free();
  }
}

function gridOf(map: GridMap): Grid {
  const { width, height, layers } = map;
  checkSize({ width, height, layers });
  const heights = map.heights();
  if (heights?.some((level) => !Number.isInteger(level) || level < 0 || level > MAX_HEIGHT)) {
    throw new Error(`the playground takes whole heights from 0 to ${MAX_HEIGHT}`);
  }
  return {
    ...{ width, height, layers, fences: map.fences() },
    ...(map.toKinds() as Pick<Grid, "cells" | "kinds">),
    heights: heights && Uint8Array.from(heights),
  };
}

/** GIF or WebP. The package itself reads the other images. */
function isBrowserImage(bytes: Uint8Array): boolean {
  return /^(GIF8[79]a|RIFF....WEBP)/s.test(String.fromCharCode(...bytes.subarray(0, 12)));
}

async function decodeImage(file: Blob): Promise<Grid> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("the image is damaged, or too large for the browser");
  });
  const { width, height } = bitmap;
  const grid = emptyGrid({ width, height, layers: 1 });
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("the browser has no canvas to decode the image on");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const cells = grid.cells.map((_, i) => {
    // The library's own rule, so that the command finds the same walls.
    const grey =
      299 * (data[4 * i] ?? 0) + 587 * (data[4 * i + 1] ?? 0) + 114 * (data[4 * i + 2] ?? 0);
    return Math.round(grey / 1000) < 128 ? 1 : 0;
  });
  return { ...grid, cells, kinds: [GROUND, WALL] };
}
