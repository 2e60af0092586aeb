// Solves a scene, keeping the map, piece and planner from one request to the next.

import { GridMap, GridmoveError, Planner } from "../../gridmove/index.js";
import type { Cell, Status } from "../../gridmove/index.js";
import { packRoute, type Route, type Step } from "../route.js";
import type { Grid, PieceSource, Spot } from "../scene.js";
import { makeHeat, type Heat } from "./heat.js";
import { Actor, type PieceInfo } from "./piece.js";

export interface Question {
  /** Null if it is the grid of the last question. */
  grid: Grid | null;
  piece: PieceSource;
  from: Spot;
  to: Spot;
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

/** A state of the visitor's game. */
export interface Turn {
  at: Step;
  options: Step[];
  /** The cost of the best plan from here, and its first move. */
  remaining: number | null;
  hint: Step | undefined;
  won: boolean;
}

export function makeMap({ cells, width, height, layers, kinds, heights, fences }: Grid): GridMap {
  const floors = Array.from({ length: layers }, (_, z) => {
    const part = [z * width * height, (z + 1) * width * height] as const;
    const floor = GridMap.fromKinds(cells.subarray(...part), width, height, kinds);
    if (heights) floor.paste({ heights: heights.subarray(...part) });
    return floor;
  });
  const map = layers > 1 ? GridMap.fromLayers(floors) : (floors.pop() as GridMap);
  for (const floor of floors) floor.free();
  for (const ends of fences) map.addFence(...ends);
  return map;
}

export class Problem {
  #grid: Grid | null = null;
  #map: GridMap | null = null;
  #actor: Actor | null = null;
  #planner: Planner | null = null;
  #query: { from: Spot; to: Spot } = { from: { x: 0, y: 0, z: 0 }, to: { x: 0, y: 0, z: 0 } };
  #start: Step | null = null;

  solve(question: Question): Solved | BadPiece {
    if (question.grid) this.#setGrid(question.grid);
    try {
      this.#setPiece(question.piece);
    } catch (error) {
      if (!(error instanceof GridmoveError)) throw error;
      const { message, line, column } = error;
      return { status: "bad_piece", message, line, column };
    }
    const { planner, actor } = this.#ready();
    // A pose chosen for another piece waits in the scene until a piece has it again.
    const known = ({ pose, ...square }: Spot): Spot =>
      pose === "any" || actor.info.poses.some(({ name }) => name === pose)
        ? { ...square, pose }
        : square;
    this.#query = { from: known(question.from), to: known(question.to) };

    const began = performance.now();
    const { status, cost, start, moves } = planner.solve(this.#query);
    const milliseconds = performance.now() - began;
    this.#start = start && actor.step(start);
    const route = start && packRoute([start, ...moves].map((state) => actor.step(state)));
    return { status, cost, piece: actor.info, route, milliseconds };
  }

  /** The walls in the way of the last question. */
  why(): Cell[] | null {
    return this.#ready().planner.why(this.#query);
  }

  heat(): Promise<Heat> {
    const { from, to } = this.#query;
    return makeHeat(this.#ready().planner, this.#grid as Grid, from, to.pose);
  }

  turn(step: Step | null): Turn {
    const { planner, actor } = this.#ready();
    const at = step ?? this.#start;
    if (!at) throw new Error("there is no plan to play against");
    const from = actor.state(at);
    const { cost, moves } = planner.solve({ from, to: this.#query.to });
    return {
      at,
      options: planner.moves({ from }).moves.map((move) => actor.step(move)),
      remaining: cost,
      hint: moves[0] && actor.step(moves[0]),
      won: cost !== null && moves.length === 0,
    };
  }

  #ready(): { planner: Planner; actor: Actor } {
    if (!this.#map || !this.#actor) throw new Error("there is no map or no piece");
    this.#planner ??= new Planner(this.#map, this.#actor.piece);
    return { planner: this.#planner, actor: this.#actor };
  }

  #setGrid(grid: Grid): void {
    this.#dropPlanner();
    this.#map?.free();
    this.#map = makeMap(grid);
    this.#grid = grid;
  }

  #setPiece(source: PieceSource): void {
    if (this.#actor?.info.key === JSON.stringify(source)) return;
    const actor = new Actor(source);
    this.#dropPlanner();
    this.#actor?.free();
    this.#actor = actor;
  }

  #dropPlanner(): void {
    this.#planner?.free();
    this.#planner = null;
  }
}
