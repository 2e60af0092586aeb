import type { Kind } from "../gridmove/index.js";

type Rgb = readonly [number, number, number];

export const COLOURS = {
  gridLine: "rgb(40 52 72 / 11%)",
  ink: "#1d2636",
  paper: "#ffffff",
  piece: "#e2560d",
  ghost: "rgb(255 176 128 / 42%)",
  sweep: "rgb(255 222 140 / 45%)",
  route: "#c2410c",
  goal: "#6d28d9",
  goalArea: "rgb(109 40 217 / 20%)",
  obstacle: "#ffd43b",
  cursor: "#0b6bcb",
};

const WALL: Rgb = [47, 59, 82];
const GROUND: Rgb = [252, 251, 247];
const DEAR: Rgb = [176, 140, 74];
const CHEAP: Rgb = [160, 205, 240];

/** Lightness falls all the way, so the order reads without telling hues apart. */
const HEAT: readonly Rgb[] = [
  [255, 250, 205],
  [200, 233, 176],
  [124, 203, 188],
  [66, 165, 200],
  [62, 112, 190],
];

function mix(a: Rgb, b: Rgb, share: number): Rgb {
  const channel = (i: 0 | 1 | 2): number => Math.round(a[i] + (b[i] - a[i]) * share);
  return [channel(0), channel(1), channel(2)];
}

/** An opaque pixel of ImageData, seen through a Uint32Array. */
function pixel([red, green, blue]: Rgb): number {
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0] as number;
}

export function kindPixel({ cost }: Kind): number {
  if (cost === 0) return pixel(WALL);
  if (cost < 1) return pixel(mix(CHEAP, GROUND, cost));
  return pixel(mix(DEAR, GROUND, cost ** -0.55));
}

/** `share` runs from 0, the cheapest, to 1. */
export function heatPixel(share: number): number {
  const stop = Math.min(Math.floor(share * (HEAT.length - 1)), HEAT.length - 2);
  return pixel(mix(HEAT[stop] as Rgb, HEAT[stop + 1] as Rgb, share * (HEAT.length - 1) - stop));
}

export const HEAT_GRADIENT = `linear-gradient(90deg, ${HEAT.map((rgb) => `rgb(${rgb})`)})`;
