// Draws a cell that has a symbol: a key, a door, ice, or a plain tile with its letter.

import { COLOURS } from "../colours.js";
import type { Look, Scene } from "../scene.js";

/** Where the plan has got to. */
export interface Mood {
  /** It is a wall to the piece. */
  closed: boolean;
  /** The piece has landed on it. */
  visited: boolean;
}

const LETTERS_FROM_SIZE = 30;

/** In a box of 24 by 24. */
const PATHS = {
  key: "M10.5 12a3.2 3.2 0 1 1-6.4 0 3.2 3.2 0 1 1 6.4 0H20v3.5M16 12v2.5",
  gem: "M8 6h8l3.5 4.5L12 19 4.5 10.5z",
  facets: "M4.5 10.5h15M9.5 10.5 12 19l2.5-8.5",
  keyhole: "M12 7a2.7 2.7 0 0 1 1.3 5.1L14 17h-4l.7-4.9A2.7 2.7 0 0 1 12 7",
  glints: "m6 12 5-5m1 11 6-6",
  button: "M18 12a6 6 0 1 1-12 0 6 6 0 1 1 12 0",
  cross: "m7.5 7.5 9 9m0-9-9 9",
  planks: "M6 1v22M12 1v22M18 1v22",
  crack: "m8 2 3 6-3 4 5 4-1 6M11 8l6 1M13 16l6-2",
  up: "M4 19h5v-4.5h5V10h5V5.5",
  down: "M4 5.5V10h5v4.5h5V19h5",
  frame: "M3 3h18v18H3z",
};

export function lookOf({ looks }: Scene, symbol: string): Look {
  const known = Object.hasOwn(looks, symbol) ? looks[symbol] : undefined;
  // Letters that differ only in case share a hue, as a key and its door would.
  return known ?? { icon: "tile", hue: ((symbol.toLowerCase().codePointAt(0) ?? 0) * 47) % 360 };
}

/** The context's origin is at the cell's top-left corner. */
export function drawSymbol(
  context: CanvasRenderingContext2D,
  symbol: string,
  { icon, hue }: Look,
  { closed, visited }: Mood,
  size: number,
): void {
  const [strong, pale] = [`hsl(${hue} 68% 42%)`, `hsl(${hue} 75% 88%)`];
  const stroke = (path: string, colour: string, width: number, dashes: number[] = []): void => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.setLineDash(dashes);
    context.stroke(new Path2D(path));
  };
  const fill = (path: string, colour: string): void => {
    context.fillStyle = colour;
    context.fill(new Path2D(path));
  };
  const cover = (colour: string): void => fill("M.3.3H24V24H.3z", colour);

  context.save();
  context.scale(size / 24, size / 24);
  context.lineCap = context.lineJoin = "round";
  const isDark = closed && icon !== "cracked";
  if (isDark) cover(icon === "door" || icon === "tile" ? strong : COLOURS.wall);
  if (visited && (icon === "key" || icon === "gem")) context.globalAlpha = 0.25;
  switch (icon) {
    case "key":
    case "cross":
    case "up":
    case "down":
      if (!isDark) cover(pale);
      stroke(PATHS[icon], strong, icon === "cross" ? 3.2 : 2.2);
      break;
    case "gem":
      fill(PATHS.gem, strong);
      stroke(PATHS.facets, pale, 0.8);
      break;
    case "door":
      if (closed) fill(PATHS.keyhole, COLOURS.paper);
      else stroke(PATHS.frame, strong, 1.4, [2.5, 3.5]);
      break;
    case "switch":
      if (!isDark) cover(pale);
      fill(PATHS.button, strong);
      break;
    case "bridge":
      if (!closed) cover(pale);
      if (closed) stroke(PATHS.frame, `hsl(${hue} 70% 68%)`, 1.2, [2.5, 3.5]);
      else stroke(PATHS.planks, `hsl(${hue} 60% 66%)`, 1);
      break;
    case "ice":
    case "cracked":
      if (!isDark) cover(pale);
      if (icon === "ice") stroke(PATHS.glints, COLOURS.paper, 1.3);
      else stroke(PATHS.crack, `hsl(${hue} 55% 62%)`, 0.8);
      break;
    case "tile":
      if (!closed) cover(pale);
  }
  context.fillStyle = isDark ? COLOURS.paper : `hsl(${hue} 60% 28%)`;
  context.textBaseline = "middle";
  context.textAlign = "center";
  if (icon === "tile") {
    context.font = "600 14px system-ui, sans-serif";
    context.fillText(symbol, 12, 13, 20);
  } else if (size >= LETTERS_FROM_SIZE && icon !== "ice" && icon !== "cracked") {
    context.font = `600 ${(24 * 10) / Math.min(size, 56)}px system-ui, sans-serif`;
    const inset = icon === (closed ? "bridge" : "door") ? 2.8 : 0; // clear of the dashed frame
    context.fillText(symbol, icon === "down" ? 20 : 4 + inset, 4.4 + inset, 7);
  }
  context.restore();
}
