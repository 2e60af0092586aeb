// What the page may ask of a worker.

import { Piece } from "../../gridmove/index.js";
import { decodeScene, encodeScene } from "../link.js";
import type { PieceSource, Scene } from "../scene.js";
import { openMap } from "./files.js";
import { makePiece } from "./piece.js";
import { makeMap, Problem } from "./problem.js";

const problem = new Problem();

/** The library has the last word on the map and on a piece's name. A piece file may be faulty. */
async function openLink(fragment: string): Promise<Scene> {
  const scene = await decodeScene(fragment);
  makeMap(scene.grid).free();
  if ("name" in scene.piece) makePiece(scene.piece).free();
  return scene;
}

export const services = {
  builtins: (): readonly string[] => Piece.builtins,
  checkPiece: (source: PieceSource): void => makePiece(source).free(),
  solve: problem.solve.bind(problem),
  why: problem.why.bind(problem),
  heat: problem.heat.bind(problem),
  turn: problem.turn.bind(problem),
  makeLink: encodeScene,
  openLink,
  openMap,
};

export type Services = typeof services;
