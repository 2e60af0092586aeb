// Keys. The map takes them only while it has the focus, so that typing elsewhere is safe.

import { element } from "../dom.js";
import type { Game } from "../game.js";
import { clampTo, type Square } from "../scene.js";
import type { Store } from "../store.js";
import type { Board } from "./board.js";
import type { Point } from "./camera.js";
import { byArrow } from "./controls.js";
import { beginStroke, chosenTool, toolButtons, type Stroke } from "./tools.js";

const ARROWS: Record<string, Point> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const FLOORS: Record<string, number> = { pageup: 1, pagedown: -1 };

const ZOOM_KEYS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "0": "zoom-fit" };

/** Keys that press a control, by its id. */
const SHORTCUTS: Record<string, string> = {
  p: "play",
  ",": "back",
  ".": "forward",
  h: "heat",
  y: "try",
  ...ZOOM_KEYS,
};

const GAME_SHORTCUTS: Record<string, string> = {
  backspace: "take-back",
  u: "take-back",
  h: "hint",
  r: "restart",
  escape: "give-up",
  ...ZOOM_KEYS,
};

/** Far out, an arrow key moves about this many pixels, not one invisible cell. */
const MIN_STRIDE_PIXELS = 4;

export function listenToKeys(board: Board, store: Store, game: Game): void {
  const { canvas, camera } = board;
  let cursor: Square = store.scene.from;
  let stroke: Stroke | null = null;

  function useTool(): Stroke | null {
    const tool = chosenTool();
    return tool === "pan" ? null : beginStroke(store, tool, cursor);
  }

  function moveCursor(step: Point, drawing: boolean): void {
    stroke = drawing ? (stroke ?? useTool()) : null;
    const stride = Math.ceil(MIN_STRIDE_PIXELS / camera.scale);
    const wanted = { ...cursor, x: cursor.x + step.x * stride, y: cursor.y + step.y * stride };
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
    else if (key in FLOORS && store.scene.grid.layers > 1) {
      cursor = clampTo(store.scene.grid, { ...cursor, z: cursor.z + (FLOORS[key] ?? 0) });
    } else if (control) control.click();
    else return false;
    return true;
  }

  /** In a game the keys work wherever the focus is, but for a field's own. */
  function play(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    const [way, floors, shortcut] = [ARROWS[key], FLOORS[key], GAME_SHORTCUTS[key]];
    const control = shortcut ? element(shortcut) : element("options").children[Number(key) - 1];
    if (way) game.play(byArrow(board.body, way, event.shiftKey));
    else if (floors) game.play(({ at, options }) => options.find(({ z }) => z - at.z === floors));
    else if (control instanceof HTMLElement) control.click();
    else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || game.turn) return;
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
    if (typing || event.altKey || event.defaultPrevented) return;
    if (!event.ctrlKey && !event.metaKey) {
      const choosing = (event.target as Element).matches("select");
      if (game.turn && !choosing && play(event)) event.preventDefault();
    } else if (event.key.toLowerCase() === "z") {
      event.preventDefault();
      if (game.turn) game.undo();
      else if (event.shiftKey) store.redo();
      else store.undo();
    }
  });
}
