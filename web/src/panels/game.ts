// The controls of the visitor's game, with a button for each legal move.

import type { Board } from "../board/board.js";
import { shiftOf } from "../board/controls.js";
import { create, element, formatCost, onClick } from "../dom.js";
import type { Game } from "../game.js";
import { sameState, type Step } from "../route.js";
import type { Solver } from "../solver.js";

const MAX_BUTTONS = 40;
/** Clockwise from east, as the screen's y runs down. */
const ARROWS = "→↘↓↙←↖↑↗";

export function showGame(game: Game, solver: Solver, board: Board): void {
  function optionButton(at: Step, step: Step): HTMLButtonElement {
    const { x, y } = shiftOf(board.body, at, step);
    const arrow = x || y ? ARROWS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4))) : "";
    const button = create("button", `${arrow} ${step.name}`.trim());
    button.title = `To ${step.x}, ${step.y}, for ${formatCost(step.cost)}`;
    button.addEventListener("click", () => {
      game.play(({ options }) => options.find((option) => sameState(option, step)));
      board.canvas.focus({ preventScroll: true }); // this button is about to go
    });
    return button;
  }

  for (const id of ["try", "restart"]) {
    onClick(id, () => {
      game.start();
      board.canvas.focus({ preventScroll: true });
    });
  }
  onClick("take-back", () => game.undo());
  onClick("hint", () => game.play(({ hint }) => hint));
  onClick("give-up", () => {
    game.stop();
    element("try").focus({ preventScroll: true });
  });

  solver.watch(() => (element<HTMLButtonElement>("try").disabled = !solver.solved?.route));
  game.watch(() => {
    const { turn } = game;
    document.body.classList.toggle("playing", turn !== null);
    element<HTMLButtonElement>("take-back").disabled = game.moves < 1;
    element<HTMLButtonElement>("hint").disabled = !turn?.hint;
    const options = turn && !turn.won ? turn.options.slice(0, MAX_BUTTONS) : [];
    element("options").replaceChildren(
      ...options.map((step) => optionButton(turn?.at ?? step, step)),
    );
  });
}
