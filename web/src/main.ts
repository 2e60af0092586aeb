// Wires the page together. Changes flow one way: store, solver, player, then board and panels.

import { Board } from "./board/board.js";
import { listenToKeys } from "./board/keyboard.js";
import { listenToPointers } from "./board/pointer.js";
import { Client } from "./client.js";
import { attempt, element, notify, onClick } from "./dom.js";
import { showAnswer } from "./panels/answer.js";
import { showMoves } from "./panels/moves.js";
import { showEditor, showPieceChoice, showPoses } from "./panels/piece.js";
import { offerFiles, offerLinks, showMapSize, showSamples } from "./panels/scene.js";
import { Player } from "./player.js";
import { SAMPLES, sampleScene } from "./samples.js";
import { Solver } from "./solver.js";
import { Store } from "./store.js";

const store = new Store(sampleScene(SAMPLES[0]));
const solver = new Solver(store);
const player = new Player(solver);
const board = new Board(store, solver, player);
/** Files and links have a worker of their own, since the solver may end its one at any time. */
const errands = new Client();

listenToPointers(board, store);
listenToKeys(board, store);
showAnswer(store, solver);
showMoves(solver, player);
showEditor(store, solver);
showPoses(store, solver);
showSamples(store);
showMapSize(store);
offerFiles(store, errands);

for (const [id, factor] of Object.entries({ "zoom-in": 1.5, "zoom-out": 1 / 1.5, "zoom-fit": 0 })) {
  onClick(id, () => {
    board.camera.zoom(factor);
    board.redraw();
  });
}
onClick("dismiss", () => notify(""));
onClick("undo", () => store.undo());
onClick("redo", () => store.redo());
store.watch(() => {
  element<HTMLButtonElement>("undo").disabled = !store.canUndo;
  element<HTMLButtonElement>("redo").disabled = !store.canRedo;
});

await attempt("The playground could not start", () =>
  Promise.all([offerLinks(store, errands), showPieceChoice(store, errands)]),
);
document.body.dataset.ready = "true";
