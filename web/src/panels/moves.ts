// The list of moves, and the controls that play them.

import { create, element, formatCost, onClick, plural, setText } from "../dom.js";
import type { Player } from "../player.js";
import { repeats, stopAt, type Route } from "../route.js";
import type { Solver } from "../solver.js";

const MAX_ROWS = 100;

/** A run of equal moves, which ends with move `last`. */
interface Row {
  last: number;
  button: HTMLButtonElement;
}

function listRuns(route: Route, poseNames: string[]): Row[] {
  const rows: Row[] = [];
  for (let last = 0, first = 0; last <= route.length && rows.length < MAX_ROWS; last++) {
    if (repeats(route, last + 1)) continue;
    const { x, y, pose } = stopAt(route, last);
    const name = route.names[route.name[last] ?? 0] ?? "";
    const button = create("button");
    button.append(
      create("span", last > first ? `${name} ×${last - first + 1}` : name, "name"),
      create("span", `${x}, ${y}`),
      create("span", poseNames.length > 1 ? poseNames[pose] : ""),
      create("span", formatCost(route.total[last] ?? 0), "total"),
    );
    button.tabIndex = -1; // the slider reaches every move by keyboard
    rows.push({ last, button });
    first = last + 1;
  }
  return rows;
}

export function showMoves(solver: Solver, player: Player): void {
  const slider = element<HTMLInputElement>("progress");
  const list = element("moves");
  let listed: Route | null = null;
  let rows: Row[] = [];

  function relist(route: Route | null): void {
    listed = route;
    rows = route ? listRuns(route, solver.piece?.poses.map((pose) => pose.name) ?? []) : [];
    for (const { last, button } of rows) button.onclick = () => player.seek(last);
    list.replaceChildren(...rows.map((row) => row.button));
    const unlisted = player.length - (rows.at(-1)?.last ?? 0);
    if (unlisted > 0) list.append(create("p", `and ${plural(unlisted, "more move")}`));
  }

  function markCurrent(): void {
    const current = rows.find((row) => row.last >= player.move)?.button;
    if (current?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  onClick("play", () => player.toggle());
  onClick("back", () => player.step(-1));
  onClick("forward", () => player.step(1));
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));

  player.watch(() => {
    if (player.route !== listed) relist(player.route);
    markCurrent();
    slider.max = String(player.length);
    slider.valueAsNumber = player.move;
    element<HTMLFieldSetElement>("transport").disabled = player.length === 0;
    element("play").setAttribute("aria-label", player.playing ? "Pause" : "Play");
    setText("position", `${player.move} / ${player.length}`);
  });
}
