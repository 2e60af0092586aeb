// Wires the page together. Changes flow one way: store, solver, player, then board and panels.

import { Board } from "./board/board.js";
import { listenToKeys } from "./board/keyboard.js";
import { listenToPointers } from "./board/pointer.js";
import { Client } from "./client.js";
import { element, onClick } from "./dom.js";
import { Game } from "./game.js";
import { History } from "./keep/history.js";
import { attempt, clearNoticesOnChange } from "./notice.js";
import { showAnswer } from "./panels/answer.js";
import { showBrushes } from "./panels/brushes.js";
import { offerFiles } from "./panels/files.js";
import { showGame } from "./panels/game.js";
import { showCounters, showMoves } from "./panels/moves.js";
import { showEditor, showLanguage, showPieceChoice, showPoses } from "./panels/piece.js";
import { offerLinks, offerSaving } from "./panels/save.js";
import { showMapSize, showSamples } from "./panels/scene.js";
import { Player } from "./player.js";
import { SAMPLES, sampleScene } from "./samples.js";
import { Solver } from "./solver.js";
import { Store } from "./store.js";

const store = new Store(sampleScene(SAMPLES[0]));
const solver = new Solver(store);
const player = new Player(solver);
const game = new Game(store, solver, player);
const board = new Board(store, solver, player, game);
/** Files and links have a worker of their own, since the solver may end its one at any time. */
const errands = new Client();

clearNoticesOnChange(store);
listenToPointers(board, store, game);
listenToKeys(board, store, game);
showAnswer(store, solver, game);
showMoves(store, solver, player);
showCounters(solver, player);
showGame(game, solver, board);
showBrushes(store, solver);
showEditor(store, solver);
showLanguage();
showPoses(store, solver);
showMapSize(store);
offerSaving(store, solver, board);

for (const [id, factor] of Object.entries({ "zoom-in": 1.5, "zoom-out": 1 / 1.5, "zoom-fit": 0 })) {
  onClick(id, () => {
    board.camera.zoom(factor);
    board.redraw();
  });
}
onClick("undo", () => store.undo());
onClick("redo", () => store.redo());
store.watch(() => {
  element<HTMLButtonElement>("undo").disabled = !store.canUndo;
  element<HTMLButtonElement>("redo").disabled = !store.canRedo;
});

await attempt("The playground could not start", async () => {
  const [history] = await Promise.all([
    History.start(store, errands),
    showPieceChoice(store, errands),
  ]);
  showSamples(store, history);
  offerFiles(store, history, errands);
  offerLinks(store, history, errands);
});
document.body.dataset.ready = "true";
