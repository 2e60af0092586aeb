// Keys. The map takes them only while it has the focus, so that typing elsewhere is safe.

import type { Cell } from "../../gridmove/index.js";
import { element } from "../dom.js";
import { clampTo } from "../scene.js";
import type { Store } from "../store.js";
import type { Board } from "./board.js";
import { beginStroke, chosenTool, toolButtons, type Stroke } from "./tools.js";

const ARROWS: Record<string, Cell> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

/** Keys that press a control, by its id. */
const SHORTCUTS: Record<string, string> = {
  p: "play",
  ",": "back",
  ".": "forward",
  h: "heat",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "0": "zoom-fit",
};

/** Far out, an arrow key moves about this many pixels, not one invisible cell. */
const MIN_STRIDE_PIXELS = 4;

export function listenToKeys(board: Board, store: Store): void {
  const { canvas, camera } = board;
  let cursor: Cell = store.scene.from;
  let stroke: Stroke | null = null;

  function useTool(): Stroke | null {
    const tool = chosenTool();
    return tool === "pan" ? null : beginStroke(store, tool, cursor);
  }

  function moveCursor(step: Cell, drawing: boolean): void {
    stroke = drawing ? (stroke ?? useTool()) : null;
    const stride = Math.ceil(MIN_STRIDE_PIXELS / camera.scale);
    const wanted = { x: cursor.x + step.x * stride, y: cursor.y + step.y * stride };
    cursor = clampTo(store.scene.grid, wanted);
    stroke?.(cursor);
    camera.reveal(cursor);
    board.redraw();
  }

  /** False if the key means nothing here. */
  function press(key: string): boolean {
    const shortcut = SHORTCUTS[key];
    const control = shortcut ? element(shortcut) : toolButtons()[Number(key) - 1];
    stroke = null;
    if (key === " " || key === "enter") useTool();
    else if (key === "s" || key === "g") beginStroke(store, key === "s" ? "from" : "to", cursor);
    else if (control) control.click();
    else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const step = ARROWS[key];
    cursor = clampTo(store.scene.grid, cursor);
    if (step) moveCursor(step, event.shiftKey);
    else if (!press(key)) return;
    event.preventDefault();
    board.setCursor(cursor);
  });

  canvas.addEventListener("pointerdown", (event) => {
    cursor = camera.cellAt({ x: event.offsetX, y: event.offsetY });
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) board.setCursor(clampTo(store.scene.grid, cursor));
  });
  canvas.addEventListener("blur", () => board.setCursor(null));

  addEventListener("keydown", (event) => {
    const typing = (event.target as Element).matches("textarea, [type=text], [type=number]");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    if (event.shiftKey) store.redo();
    else store.undo();
  });
}
