// What a press on the map does, whether it comes from a pointer or a key.

import { input } from "../dom.js";
import { attempt } from "../notice.js";
import { clampTo, contains, GROUND, kindAt, WALL, type Square } from "../scene.js";
import { isPainted, type Paint, type Store } from "../store.js";
import type { End, Grip } from "./board.js";

type Brush = "wall" | "terrain" | "height" | "erase" | `symbol:${string}`;
export type Tool = Brush | End | "pan";

/** Carries a press on to another cell. It is also the gesture that the store undoes as one. */
export type Stroke = (cell: Square) => void;

export function toolButtons(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>("input[name=tool]")];
}

export function chosenTool(): Tool {
  return toolButtons().find((button) => button.checked)?.value as Tool;
}

export function beginStroke(store: Store, tool: Exclude<Tool, "pan">, cell: Square): Stroke {
  const stroke =
    tool === "from" || tool === "to"
      ? dragEnd(store, { end: tool, spot: store.scene[tool] }, store.scene[tool])
      : paint(store, tool, cell);
  stroke(cell);
  return stroke;
}

/** Moves the start or the goal as far as the pointer moves from `first`, and to its floor. */
export function dragEnd(store: Store, { end, spot }: Grip, first: Square): Stroke {
  let last = spot;
  const stroke: Stroke = ({ x, y, z }) => {
    const moved = { ...spot, x: spot.x + x - first.x, y: spot.y + y - first.y, z };
    const next = clampTo(store.scene.grid, moved);
    if (next.x === last.x && next.y === last.y && next.z === last.z) return;
    last = next;
    store.update({ [end]: next }, stroke);
  };
  return stroke;
}

function paint(store: Store, brush: Brush, first: Square): Stroke {
  const wanted = paintOf(store, brush);
  if (wanted === null) return () => undefined;
  // Pressing on what the tool would paint rubs it out instead. A file's walls have many symbols.
  const { grid } = store.scene;
  const isThere =
    contains(grid, first) &&
    (brush === "wall" ? kindAt(grid, first).cost === 0 : isPainted(grid, first, wanted));
  const used = !isThere ? wanted : brush === "height" ? 0 : GROUND;
  let last = first;
  const stroke: Stroke = (cell) => {
    const cells = cell.z === last.z ? cellsBetween(last, cell) : [cell];
    void attempt("Could not paint", () => store.paint(cells, used, stroke));
    last = cell;
  };
  return stroke;
}

/** Null if the number beside the tool is not valid. */
function paintOf(store: Store, brush: Brush): Paint | null {
  if (brush === "wall") return WALL;
  if (brush === "erase") return GROUND;
  if (brush === "terrain" || brush === "height") {
    const field = input(`${brush}-value`);
    if (!field.reportValidity()) return null;
    return brush === "height" ? field.valueAsNumber : { cost: field.valueAsNumber };
  }
  const symbol = brush.slice("symbol:".length);
  return store.scene.grid.kinds.find((kind) => kind.symbol === symbol) ?? { symbol, cost: 1 };
}

/** Side-by-side cells, so that a quick stroke leaves no gap for a diagonal move. */
function cellsBetween(from: Square, to: Square): Square[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.abs(dx) + Math.abs(dy);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const across = Math.round((step * Math.abs(dx)) / (steps || 1));
    const [x, y] = [from.x + Math.sign(dx) * across, from.y + Math.sign(dy) * (step - across)];
    return { x, y, z: to.z };
  });
}
