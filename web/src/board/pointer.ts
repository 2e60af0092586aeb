// Mouse, pen and touch. One pointer uses the tool, drags an end or plays; two pan and zoom.

import type { Game } from "../game.js";
import type { Store } from "../store.js";
import type { Board } from "./board.js";
import type { Point } from "./camera.js";
import { byTap, toward } from "./controls.js";
import { beginStroke, chosenTool, dragEnd, type Stroke } from "./tools.js";

const GRAB_REACH = { mouse: 9, touch: 18 };
const SWIPE_PIXELS = 20;

export function listenToPointers(board: Board, store: Store, game: Game): void {
  const { canvas, camera } = board;
  const pressed = new Map<number, Point>();
  /** Null while the pressed pointers move the view. */
  let stroke: Stroke | null = null;
  /** Where a tap or a swipe of the game began. */
  let played: Point | null = null;

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  function begin(event: PointerEvent, point: Point): Stroke | null {
    const tool = chosenTool();
    if (event.button !== 0) return null;
    const grip = board.gripAt(point, GRAB_REACH[event.pointerType === "touch" ? "touch" : "mouse"]);
    if (grip) return dragEnd(store, grip, camera.cellAt(point));
    return tool === "pan" ? null : beginStroke(store, tool, camera.cellAt(point));
  }

  function moveView(id: number, from: Point, to: Point): void {
    const other = [...pressed].find(([otherId]) => otherId !== id)?.[1];
    camera.pan((to.x - from.x) / pressed.size, (to.y - from.y) / pressed.size);
    if (other) {
      const gap = ({ x, y }: Point): number => Math.max(Math.hypot(x - other.x, y - other.y), 1);
      camera.zoom(gap(to) / gap(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
    board.redraw();
  }

  function play(from: Point, to: Point): void {
    const way = { x: to.x - from.x, y: to.y - from.y };
    const isSwipe = Math.hypot(way.x, way.y) >= SWIPE_PIXELS;
    game.play(isSwipe ? toward(board.body, way) : byTap(board.body, camera, to));
  }

  canvas.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    // The first finger of a pinch was not meant to paint.
    if (stroke) store.cancel(stroke);
    played = game.turn && pressed.size === 1 && event.button === 0 ? point : null;
    stroke = !game.turn && pressed.size === 1 ? begin(event, point) : null;
  });

  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    const before = pressed.get(event.pointerId);
    if (event.pointerType !== "touch") board.setCursor(camera.cellAt(point));
    if (!before) {
      const grabs = chosenTool() === "pan" || board.gripAt(point, GRAB_REACH.mouse);
      canvas.style.cursor = game.turn ? "pointer" : grabs ? "grab" : "crosshair";
      return;
    }
    pressed.set(event.pointerId, point);
    if (stroke) stroke(camera.cellAt(point));
    else if (!played) moveView(event.pointerId, before, point);
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pressed.delete(event.pointerId);
      if (played && type === "pointerup") play(played, pointOf(event));
      stroke = played = null;
    });
  }
  canvas.addEventListener("pointerleave", () => board.setCursor(null));
  // Or the browser takes a quick swipe for a fling, and spends the next tap on stopping it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch arrives as small turns of the wheel with Ctrl.
    camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
    board.redraw();
  });
}
