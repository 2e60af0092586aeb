// Draws the map and the heat map. The work for a frame follows the screen's size, not the map's.

import type { Cell, Rect } from "../../gridmove/index.js";
import { COLOURS, kindPixel } from "../colours.js";
import { formatCost } from "../dom.js";
import { kindAt, type Grid } from "../scene.js";
import type { Heat } from "../worker/problem.js";
import type { Camera } from "./camera.js";

type Context = CanvasRenderingContext2D;

const LINES_FROM_SCALE = 7;
const LABELS_FROM_SCALE = 26;
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/** The map at one pixel a cell. */
export class GroundPicture {
  readonly canvas = document.createElement("canvas");
  readonly #context = this.canvas.getContext("2d") as Context;

  redraw({ width, height, cells, kinds }: Grid): void {
    Object.assign(this.canvas, { width, height });
    const palette = Uint32Array.from(kinds, kindPixel);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < cells.length; i++) pixels[i] = palette[cells[i] as number] as number;
    this.#context.putImageData(image, 0, 0);
  }

  touchUp(grid: Grid, cells: Cell[]): void {
    const dot = new ImageData(1, 1);
    for (const cell of cells) {
      new Uint32Array(dot.data.buffer)[0] = kindPixel(kindAt(grid, cell));
      this.#context.putImageData(dot, cell.x, cell.y);
    }
  }
}

export function drawGround(
  context: Context,
  camera: Camera,
  grid: Grid,
  picture: GroundPicture,
  heat: Heat | null,
): void {
  const { scale, visible } = camera;
  const image = heat?.picture ?? picture.canvas;
  const step = camera.shiftOf(1) > 0 ? 1 : visible.height;
  context.imageSmoothingQuality = "medium"; // or a thin wall would vanish when far out
  context.imageSmoothingEnabled = scale * devicePixelRatio < 1.5;
  for (let y = visible.y; y < visible.y + visible.height; y += step) {
    drawBand(context, camera, image, { ...visible, y, height: step });
  }
  if (scale >= LABELS_FROM_SCALE) drawLabels(context, camera, grid, heat);
}

/** Some rows that stand one under another. */
function drawBand(context: Context, camera: Camera, image: CanvasImageSource, band: Rect): void {
  const { scale, corner } = camera;
  const { x, y, width, height } = band;
  if (width < 1) return;
  const [left, top] = [corner.x + (x + camera.shiftOf(y)) * scale, corner.y + y * scale];
  context.drawImage(image, x, y, width, height, left, top, width * scale, height * scale);
  const lined = scale >= LINES_FROM_SCALE;
  context.fillStyle = COLOURS.gridLine;
  for (let i = 0; i <= width; i += lined ? 1 : width) {
    context.fillRect(Math.round(left + i * scale), top, 1, height * scale);
  }
  for (let i = 0; i <= height; i += lined ? 1 : height) {
    context.fillRect(left, Math.round(top + i * scale), width * scale, 1);
  }
}

function drawLabels(context: Context, camera: Camera, grid: Grid, heat: Heat | null): void {
  const { scale, visible } = camera;
  context.fillStyle = COLOURS.ink;
  context.font = `${Math.min(Math.max(scale * 0.25, 9), 13)}px system-ui, sans-serif`;
  context.textAlign = "left";
  context.textBaseline = "top";
  context.globalAlpha = 0.8;
  for (let y = visible.y; y < visible.y + visible.height; y++) {
    for (let x = visible.x; x < visible.x + visible.width; x++) {
      const { cost, arrow } = kindAt(grid, { x, y });
      const reached = heat?.costs[y * grid.width + x] ?? -1;
      let label = arrow ? ARROWS[arrow] : "";
      if (reached > 0) label += formatCost(reached, 1);
      else if (!heat && cost !== 0 && cost !== 1) label += `×${formatCost(cost)}`;
      if (label === "") continue;
      const at = camera.pointOf({ x, y });
      context.fillText(label, at.x - scale * 0.4, at.y - scale * 0.4, scale * 0.8);
    }
  }
  context.globalAlpha = 1;
}
