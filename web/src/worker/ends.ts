// Chooses a piece that suits a map from a file, and two ends that it can join.

import { GridmoveError, Planner, type GridMap, type Piece } from "../../gridmove/index.js";
import type { Grid, PieceSource, Square } from "../scene.js";
import { makePiece } from "./piece.js";

interface Ends {
  from: Square;
  to: Square;
  /** How many of the candidates the piece can reach. */
  reached: number;
}

const CANDIDATES = 200;
const HEX_PIECES = {
  "hex-odd-rows": "hex",
  "hex-even-rows": "hex:even-rows",
  "hex-odd-columns": "hex:odd-columns",
  "hex-even-columns": "hex:even-columns",
};

/** The wanted piece stays, unless the plainest one gets about far better. */
export function suit(map: GridMap, grid: Grid, wanted: PieceSource): Ends & { piece: PieceSource } {
  const candidates = sampleFreeCells(grid);
  const plain = { name: map.layout === "square" ? "walker" : HEX_PIECES[map.layout] };
  const own = chooseEnds(map, wanted, candidates);
  if (!own) return { ...(chooseEnds(map, plain, candidates) as Ends), piece: wanted };
  // Where the file marks its own ends, "no route" for the wanted piece is an answer.
  const isMarked = map.starts.length > 0 && map.goals.length > 0;
  if (map.layout === "square" && isMarked) return { ...own, piece: wanted };
  const other = chooseEnds(map, plain, candidates) as Ends;
  const stays = map.layout === "square" ? 2 * own.reached >= other.reached : "text" in wanted;
  return stays ? { ...own, piece: wanted } : { ...other, piece: plain };
}

/** Free cells of the first floor, spread evenly through it, in reading order. */
function sampleFreeCells({ cells, kinds, width, height }: Grid): Square[] {
  const floor = cells.subarray(0, width * height);
  const isFree = kinds.map((kind) => kind.cost > 0);
  const free = floor.reduce((count, index) => count + Number(isFree[index]), 0);
  const stride = Math.ceil(free / CANDIDATES);
  const sample: Square[] = [];
  let seen = 0;
  floor.forEach((index, i) => {
    if (isFree[index] && seen++ % stride === 0) {
      sample.push({ x: i % width, y: Math.floor(i / width), z: 0 });
    }
  });
  return sample;
}

/**
 * Two cells far apart in the largest region that the piece can roam. Null for a piece file with an
 * error, which must not keep the map from opening.
 */
function chooseEnds(map: GridMap, source: PieceSource, sample: Square[]): Ends | null {
  const corner = { x: 0, y: 0, z: 0 };
  let best = { from: sample[0] ?? corner, to: sample.at(-1) ?? corner, reached: 1 };
  let piece: Piece | undefined, planner: Planner | undefined;
  try {
    piece = makePiece(source);
    planner = new Planner(map, piece);
    const seen = new Set<Square>();
    for (const from of sample) {
      if (seen.has(from)) continue;
      const costs = planner.costs({ from, to: sample });
      const reached = sample.filter((_, i) => (costs[i] ?? -1) >= 0);
      for (const cell of reached) seen.add(cell);
      const to = sample[costs.indexOf(Math.max(...costs))] ?? from;
      if (reached.length > best.reached) best = { from, to, reached: reached.length };
      if (best.reached > sample.length / 2) break;
    }
    return best;
  } catch (error) {
    if (!(error instanceof GridmoveError)) throw error;
    return piece ? best : null;
  } finally {
    planner?.free();
    piece?.free();
  }
}
