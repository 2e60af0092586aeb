// The heat map: the cost from the start to every cell, and its picture.

import type { Place, Planner } from "../../gridmove/index.js";
import { heatPixel, UNREACHED_PIXEL } from "../colours.js";
import type { Grid } from "../scene.js";

export interface Heat {
  /** The floors stand one under another. Walls are clear. */
  picture: ImageBitmap;
  costs: Float32Array;
  highest: number;
  /** The costs are of ending as the goal asks: in this pose, or else covering the cell. */
  pose: string | undefined;
}

export async function makeHeat(
  planner: Planner,
  { width, height, layers, cells, kinds }: Grid,
  from: Place,
  pose: string | undefined,
): Promise<Heat> {
  const costs = new Float32Array(cells.length);
  const field = planner.field({ from });
  try {
    for (let z = 0; z < layers; z++) costs.set(field.costs({ pose, z }), z * width * height);
  } finally {
    field.free();
  }
  const highest = costs.reduce((a, b) => Math.max(a, b), 0);
  const ramp = Uint32Array.from({ length: 256 }, (_, level) => heatPixel(level / 255));
  const unreached = Uint32Array.from(kinds, ({ cost }) => (cost > 0 ? UNREACHED_PIXEL : 0));
  const image = new ImageData(width, height * layers);
  const pixels = new Uint32Array(image.data.buffer);
  costs.forEach((cost, i) => {
    const level = Math.round((255 * cost) / (highest || 1));
    pixels[i] = (cost >= 0 ? ramp[level] : unreached[cells[i] ?? 0]) ?? 0;
  });
  return { picture: await createImageBitmap(image), costs, highest, pose };
}
