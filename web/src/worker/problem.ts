// Solves a scene, keeping the map, piece and planner from one request to the next.

import { GridMap, GridmoveError, Piece, Planner } from "../../gridmove/index.js";
import type { Cell, Pose, Status } from "../../gridmove/index.js";
import { heatPixel, kindPixel } from "../colours.js";
import { packRoute, type Route } from "../route.js";
import type { Grid, PieceSource, Spot } from "../scene.js";

export interface Question {
  /** Null if it is the grid of the last question. */
  grid: Grid | null;
  piece: PieceSource;
  from: Spot;
  to: Spot;
}

export interface PieceInfo {
  name: string;
  text: string;
  poses: readonly Pose[];
  warnings: readonly string[];
  /** It has moves for even or odd rows alone, as on a map of hexagons. */
  staggered: boolean;
}

export interface Solved {
  status: Status;
  piece: PieceInfo;
  cost: number | null;
  route: Route | null;
  milliseconds: number;
}

export interface BadPiece {
  status: "bad_piece";
  message: string;
  line: number;
  column: number;
}

export interface Heat {
  picture: ImageBitmap;
  costs: Float32Array;
  highest: number;
}

export function makePiece(source: PieceSource): Piece {
  return "text" in source ? Piece.parse(source.text) : Piece.named(source.name);
}

export function makeMap({ cells, width, height, kinds }: Grid): GridMap {
  return GridMap.fromKinds(cells, width, height, kinds);
}

export class Problem {
  #grid: Grid | null = null;
  #map: GridMap | null = null;
  #piece: { key: string; piece: Piece; info: PieceInfo } | null = null;
  #planner: Planner | null = null;
  #query = { from: { x: 0, y: 0 }, to: { x: 0, y: 0 } };

  solve(question: Question): Solved | BadPiece {
    if (question.grid) this.#setGrid(question.grid);
    let piece: PieceInfo;
    try {
      piece = this.#setPiece(question.piece);
    } catch (error) {
      if (!(error instanceof GridmoveError)) throw error;
      return {
        status: "bad_piece",
        message: error.message,
        line: error.line,
        column: error.column,
      };
    }
    // A pose chosen for another piece waits in the scene until a piece has it again.
    const known = ({ x, y, pose }: Spot): Spot =>
      pose === "any" || piece.poses.some(({ name }) => name === pose) ? { x, y, pose } : { x, y };
    this.#query = { from: known(question.from), to: known(question.to) };

    const began = performance.now();
    const answer = this.#ready().planner.solve(this.#query);
    const milliseconds = performance.now() - began;
    const route = answer.start && packRoute(answer, piece.poses);
    return { status: answer.status, cost: answer.cost, piece, route, milliseconds };
  }

  /** The walls in the way of the last question. */
  why(): Cell[] | null {
    return this.#ready().planner.why(this.#query);
  }

  /** The cost from the last question's start to every cell. */
  async heat(): Promise<Heat> {
    const { map, planner } = this.#ready();
    const field = planner.field({ from: this.#query.from });
    let costs: Float32Array;
    try {
      costs = new Float32Array(field.costs());
    } finally {
      field.free();
    }
    const highest = costs.reduce((a, b) => Math.max(a, b), 0);
    const ramp = Uint32Array.from({ length: 256 }, (_, level) => heatPixel(level / 255));
    const image = new ImageData(map.width, map.height);
    const pixels = new Uint32Array(image.data.buffer);
    const { cells, kinds } = this.#grid as Grid;
    const unreached = Uint32Array.from(kinds, kindPixel);
    costs.forEach((cost, i) => {
      const level = Math.round((255 * cost) / (highest || 1));
      pixels[i] = (cost >= 0 ? ramp[level] : unreached[cells[i] ?? 0]) ?? 0;
    });
    return { picture: await createImageBitmap(image), costs, highest };
  }

  #ready(): { map: GridMap; planner: Planner } {
    if (!this.#map || !this.#piece) throw new Error("there is no map or no piece");
    this.#planner ??= new Planner(this.#map, this.#piece.piece);
    return { map: this.#map, planner: this.#planner };
  }

  #setGrid(grid: Grid): void {
    this.#dropPlanner();
    this.#map?.free();
    this.#map = makeMap(grid);
    this.#grid = grid;
  }

  #setPiece(source: PieceSource): PieceInfo {
    const key = JSON.stringify(source);
    if (this.#piece?.key !== key) {
      const piece = makePiece(source);
      this.#dropPlanner();
      this.#piece?.piece.free();
      const { name, text, poses, warnings } = piece;
      const staggered = /^[ \t]*move[ \t][^#\n]*\son\s+(even|odd)-rows/m.test(text);
      this.#piece = { key, piece, info: { name, text, poses, warnings, staggered } };
    }
    return this.#piece.info;
  }

  #dropPlanner(): void {
    this.#planner?.free();
    this.#planner = null;
  }
}
