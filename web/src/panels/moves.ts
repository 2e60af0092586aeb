// The list of moves, the controls that play them, and the counters as they play.

import { create, element, formatCost, onClick, plural, setText } from "../dom.js";
import type { Player } from "../player.js";
import { changedCounters, repeats, stopAt, type Route } from "../route.js";
import type { Solver } from "../solver.js";
import type { Store } from "../store.js";
import type { PieceInfo } from "../worker/piece.js";

const MAX_ROWS = 100;

/** A run of equal moves, which ends with move `last`. */
interface Row {
  last: number;
  button: HTMLButtonElement;
}

function listRuns(route: Route, piece: PieceInfo | null, hasFloors: boolean): Row[] {
  const rows: Row[] = [];
  for (let last = 0, first = 0; last <= route.length && rows.length < MAX_ROWS; last++) {
    if (repeats(route, last + 1)) continue;
    const { x, y, z, pose } = stopAt(route, last);
    const changes = changedCounters(route, last)
      .map((i) => `${piece?.counters[i]?.name} = ${route.counters[i]?.[last]}`)
      .join(", ");
    const poseName = piece?.poses.length === 1 ? "" : piece?.poses[pose]?.name;
    const name = route.names[route.name[last] ?? 0] ?? "";
    const button = create("button");
    button.append(
      create("span", last > first ? `${name} ×${last - first + 1}` : name, "name"),
      create("span", hasFloors ? `${x}, ${y}, ${z}` : `${x}, ${y}`),
      create("span", changes || poseName, changes && "change"),
      create("span", formatCost(route.total[last] ?? 0), "total"),
    );
    button.tabIndex = -1; // the slider reaches every move by keyboard
    rows.push({ last, button });
    first = last + 1;
  }
  return rows;
}

export function showMoves(store: Store, solver: Solver, player: Player): void {
  const slider = element<HTMLInputElement>("progress");
  const list = element("moves");
  let listed: Route | null = null;
  let rows: Row[] = [];

  function relist(route: Route | null): void {
    listed = route;
    rows = route ? listRuns(route, solver.piece, store.scene.grid.layers > 1) : [];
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
    element<HTMLFieldSetElement>("playback").disabled = player.length === 0;
    element("play").setAttribute("aria-label", player.playing ? "Pause" : "Play");
    setText("position", `${player.move} / ${player.length}`);
  });
}

export function showCounters(solver: Solver, player: Player): void {
  const row = element("counters");
  function show(): void {
    const counters = (solver.piece?.counters ?? []).map((counter, i) => ({
      ...counter,
      value: player.route?.counters[i]?.[player.landed] ?? counter.start,
    }));
    const key = JSON.stringify(counters);
    if (row.dataset.shown === key) return;
    row.dataset.shown = key;
    row.replaceChildren(
      ...counters.map(({ name, value, start }) => {
        const chip = create("span", `${name} `, value === start ? "" : "changed");
        chip.append(create("b", String(value)));
        return chip;
      }),
    );
  }
  solver.watch(show);
  player.watch(show);
}
