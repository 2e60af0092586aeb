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
  wall: "#2f3b52",
  soft: "#5a6578",
  desk: "#f1f2f5",
  best: "#0f8a6c",
  hatch: "rgb(92 64 18 / 42%)",
  contour: "rgb(70 56 30 / 62%)",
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

/** From the lowlands to the peaks. */
const RELIEF: readonly Rgb[] = [
  [238, 246, 226],
  [198, 224, 168],
  [222, 214, 150],
  [208, 172, 122],
  [172, 138, 116],
];
const UNREACHED: Rgb = [206, 208, 214];

function mix(a: Rgb, b: Rgb, share: number): Rgb {
  const channel = (i: 0 | 1 | 2): number => Math.round(a[i] + (b[i] - a[i]) * share);
  return [channel(0), channel(1), channel(2)];
}

/** An opaque pixel of ImageData, seen through a Uint32Array. */
function pixel([red, green, blue]: Rgb): number {
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0] as number;
}

function along(ramp: readonly Rgb[], share: number): Rgb {
  const stop = Math.min(Math.floor(share * (ramp.length - 1)), ramp.length - 2);
  return mix(ramp[stop] as Rgb, ramp[stop + 1] as Rgb, share * (ramp.length - 1) - stop);
}

/** `height` is null on a map without heights. */
export function groundPixel({ cost }: Kind, height: number | null): number {
  if (cost === 0) return pixel(WALL);
  const level = height === null ? GROUND : along(RELIEF, Math.min(height / 9, 1));
  return pixel(cost < 1 ? mix(CHEAP, level, cost) : mix(DEAR, level, cost ** -0.55));
}

/** `share` runs from 0, the cheapest, to 1. */
export function heatPixel(share: number): number {
  return pixel(along(HEAT, share));
}

export const UNREACHED_PIXEL = pixel(UNREACHED);
export const UNREACHED_COLOUR = `rgb(${UNREACHED})`;
export const HEAT_GRADIENT = `linear-gradient(90deg, ${HEAT.map((rgb) => `rgb(${rgb})`)})`;
