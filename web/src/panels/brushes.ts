// A brush for each symbol that the piece's rules name.

import { drawSymbol, lookOf } from "../board/symbols.js";
import { toolButtons } from "../board/tools.js";
import { create, element } from "../dom.js";
import type { Look } from "../scene.js";
import type { Solver } from "../solver.js";
import type { Store } from "../store.js";

const ICON_PIXELS = 20;
const SHARPNESS = 3;

function brush(symbol: string, look: Look, closed: boolean, checked: boolean): HTMLElement {
  const side = ICON_PIXELS * SHARPNESS;
  const icon = Object.assign(create("canvas"), { width: side, height: side });
  const context = icon.getContext("2d") as CanvasRenderingContext2D;
  context.scale(SHARPNESS, SHARPNESS);
  drawSymbol(context, symbol, look, { closed, visited: false }, ICON_PIXELS);
  const value = `symbol:${symbol}`;
  const radio = Object.assign(create("input"), { type: "radio", name: "tool", value, checked });
  radio.setAttribute("aria-label", `Paint the symbol ${symbol}`);
  const label = create("label");
  label.title = `Paint the symbol ${symbol}`;
  label.append(radio, icon, create("code", symbol));
  return label;
}

export function showBrushes(store: Store, solver: Solver): void {
  const row = element("brushes");
  solver.watch(() => {
    const { symbols = [], closed = 0 } = solver.piece ?? {};
    const looks = symbols.map((symbol) => lookOf(store.scene, symbol));
    const key = JSON.stringify([symbols, looks, closed]);
    if (row.dataset.shown === key) return;
    row.dataset.shown = key;
    const chosen = toolButtons().find((button) => button.checked)?.value;
    row.replaceChildren(
      ...symbols.map((symbol, i) => {
        const look = looks[i] as Look;
        const isShut = ((closed >>> i) & 1) === 1 && look.icon !== "bridge";
        return brush(symbol, look, isShut, chosen === `symbol:${symbol}`);
      }),
    );
    if (!toolButtons().some((button) => button.checked)) toolButtons()[0]?.click();
  });
}
