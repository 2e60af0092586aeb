// What a press on the map does, whether it comes from a pointer or a key.

import type { Cell, Kind } from "../../gridmove/index.js";
import { attempt, element } from "../dom.js";
import { clampTo, contains, GROUND, kindAt, WALL } from "../scene.js";
import type { Store } from "../store.js";
import type { End } from "./board.js";

export type Tool = "wall" | "terrain" | "erase" | End | "pan";

/** Carries a press on to another cell. It is also the gesture that the store undoes as one. */
export type Stroke = (cell: Cell) => void;

export function toolButtons(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>("input[name=tool]")];
}

export function chosenTool(): Tool {
  return toolButtons().find((button) => button.checked)?.value as Tool;
}

export function beginStroke(store: Store, tool: Exclude<Tool, "pan">, cell: Cell): Stroke {
  const isEnd = tool === "from" || tool === "to";
  const stroke = isEnd ? dragEnd(store, tool, store.scene[tool]) : paint(store, tool, cell);
  stroke(cell);
  return stroke;
}

/** Moves the start or the goal as far as the pointer moves from `grip`. */
export function dragEnd(store: Store, end: End, grip: Cell): Stroke {
  const first = store.scene[end];
  const stroke: Stroke = ({ x, y }) => {
    const { grid, [end]: now } = store.scene;
    const spot = clampTo(grid, { ...now, x: first.x + x - grip.x, y: first.y + y - grip.y });
    if (spot.x !== now.x || spot.y !== now.y) store.update({ [end]: spot }, stroke);
  };
  return stroke;
}

function paint(store: Store, tool: "wall" | "terrain" | "erase", first: Cell): Stroke {
  const kind = brush(tool);
  if (!kind) return () => undefined;
  // Pressing on what the tool would paint rubs it out instead.
  const { grid } = store.scene;
  const used = contains(grid, first) && kindAt(grid, first).cost === kind.cost ? GROUND : kind;
  let last = first;
  const stroke: Stroke = (cell) => {
    void attempt("Could not paint", () => store.paint(cellsBetween(last, cell), used, stroke));
    last = cell;
  };
  return stroke;
}

function brush(tool: "wall" | "terrain" | "erase"): Kind | null {
  if (tool !== "terrain") return tool === "wall" ? WALL : GROUND;
  const cost = element<HTMLInputElement>("terrain-cost");
  return cost.reportValidity() ? { cost: cost.valueAsNumber } : null;
}

/** Side-by-side cells, so that a quick stroke leaves no gap for a diagonal move. */
function cellsBetween(from: Cell, to: Cell): Cell[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.abs(dx) + Math.abs(dy);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const across = Math.round((step * Math.abs(dx)) / (steps || 1));
    return { x: from.x + Math.sign(dx) * across, y: from.y + Math.sign(dy) * (step - across) };
  });
}
