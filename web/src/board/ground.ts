// Draws the map and the heat map. The work for a frame follows the screen's size, not the map's.

import type { Rect } from "../../gridmove/index.js";
import { COLOURS, groundPixel } from "../colours.js";
import { formatCost } from "../dom.js";
import { contains, heightAt, indexOf, kindAt } from "../scene.js";
import type { Grid, Scene, Square } from "../scene.js";
import type { Heat } from "../worker/heat.js";
import type { Camera } from "./camera.js";
import { drawSymbol, lookOf, type Mood } from "./symbols.js";

type Context = CanvasRenderingContext2D;

const DETAIL_FROM_SCALE = 7;
const HEIGHTS_FROM_SCALE = 15;
const LABELS_FROM_SCALE = 26;
const FLOORINGS = ["tile", "ice", "bridge", "cracked"];
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/** The map at one pixel a cell, with its floors one under another. */
export class GroundPicture {
  readonly canvas = document.createElement("canvas");
  readonly #context = this.canvas.getContext("2d") as Context;
  #hasHeights = false;

  redraw({ width, height, layers, cells, kinds, heights }: Grid): void {
    Object.assign(this.canvas, { width, height: height * layers });
    this.#hasHeights = heights !== null;
    const levels = heights ? Array.from({ length: 256 }, (_, level) => level) : [null];
    const palette = Uint32Array.from(
      levels.flatMap((level) => kinds.map((kind) => groundPixel(kind, level))),
    );
    const image = new ImageData(width, height * layers);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < cells.length; i++) {
      pixels[i] = palette[(heights?.[i] ?? 0) * kinds.length + (cells[i] as number)] as number;
    }
    this.#context.putImageData(image, 0, 0);
  }

  touchUp(grid: Grid, cells: Square[]): void {
    if (grid.heights && !this.#hasHeights) return this.redraw(grid);
    const dot = new ImageData(1, 1);
    for (const cell of cells) {
      const level = grid.heights && heightAt(grid, cell);
      new Uint32Array(dot.data.buffer)[0] = groundPixel(kindAt(grid, cell), level);
      this.#context.putImageData(dot, cell.x, cell.z * grid.height + cell.y);
    }
  }
}

export interface Ground {
  scene: Scene;
  picture: GroundPicture;
  heat: Heat | null;
  /** Null for a symbol that is not drawn. */
  moodOf(symbol: string, cell: Square): Mood | null;
}

export function drawGround(context: Context, camera: Camera, ground: Ground): void {
  const { grid } = ground.scene;
  context.imageSmoothingQuality = "medium"; // or a thin wall would vanish when far out
  context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1.5;
  for (let z = 0; z < grid.layers; z++) {
    const seen = camera.visible(z);
    if (seen.width < 1 || seen.height < 1) continue;
    const rows = camera.staggers ? 1 : seen.height;
    for (let y = seen.y; y < seen.y + seen.height; y += rows) {
      drawBand(context, camera, ground, { ...seen, y, height: rows }, z);
    }
    if (grid.layers > 1) drawFloorName(context, camera, z);
  }
  forEachDetailedCell(camera, (cell) => drawCell(context, camera, ground, cell));
  drawFences(context, camera, grid);
}

/** Keys, doors, switches and stairs stand above the route, which would hide them. */
export function drawObjects(context: Context, camera: Camera, ground: Ground): void {
  forEachDetailedCell(camera, (cell) => drawCellSymbol(context, camera, ground, cell, true));
}

function forEachDetailedCell(camera: Camera, draw: (cell: Square) => void): void {
  for (let z = 0; z < camera.map.layers && camera.scale >= DETAIL_FROM_SCALE; z++) {
    const seen = camera.visible(z);
    for (let y = seen.y; y < seen.y + seen.height; y++) {
      for (let x = seen.x; x < seen.x + seen.width; x++) draw({ x, y, z });
    }
  }
}

function drawCellSymbol(
  context: Context,
  camera: Camera,
  ground: Ground,
  cell: Square,
  objects: boolean,
): void {
  const { symbol = "" } = kindAt(ground.scene.grid, cell);
  const mood = ground.moodOf(symbol, cell);
  const look = mood && lookOf(ground.scene, symbol);
  if (!look || FLOORINGS.includes(look.icon) === objects) return;
  // Under the heat map a symbol leaves a rim, in which the cell's heat shows.
  const [{ x, y }, { scale }] = [camera.pointOf(cell), camera];
  const inset = ground.heat ? scale * 0.34 : 0;
  context.save();
  context.translate(x - scale / 2 + inset, y - scale / 2 + inset);
  drawSymbol(context, symbol, look, mood, scale - inset * 1.2);
  context.restore();
}

/** Some rows that stand one under another. */
function drawBand(context: Context, camera: Camera, ground: Ground, band: Rect, z: number): void {
  const [corner, scale] = [camera.cornerOf(z), camera.scale];
  const { x, y, width, height } = band;
  const [left, top] = [corner.x + (x + camera.shiftOf(y)) * scale, corner.y + y * scale];
  const from = [x, z * camera.map.height + y, width, height] as const;
  const to = [left, top, width * scale, height * scale] as const;
  const detailed = scale >= DETAIL_FROM_SCALE;
  context.drawImage(ground.picture.canvas, ...from, ...to);
  if (ground.heat) {
    context.globalAlpha = detailed ? 1 : 0.7; // far out, terrain shows through and is not hatched
    context.drawImage(ground.heat.picture, ...from, ...to);
    context.globalAlpha = 1;
  }
  context.fillStyle = COLOURS.gridLine;
  for (let i = 0; i <= width; i += detailed ? 1 : width) {
    context.fillRect(Math.round(left + i * scale), top, 1, height * scale);
  }
  for (let i = 0; i <= height; i += detailed ? 1 : height) {
    context.fillRect(left, Math.round(top + i * scale), width * scale, 1);
  }
}

function drawFloorName(context: Context, camera: Camera, z: number): void {
  const { x, y } = camera.cornerOf(z);
  context.font = `600 ${camera.scale < 20 ? 11 : 13}px system-ui, sans-serif`;
  Object.assign(context, { fillStyle: COLOURS.soft, textAlign: "left", textBaseline: "bottom" });
  context.fillText(`Floor ${z}`, x, y - 2, camera.map.width * camera.scale);
}

function drawCell(context: Context, camera: Camera, ground: Ground, cell: Square): void {
  const { scene, heat } = ground;
  const { scale } = camera;
  const { cost, arrow } = kindAt(scene.grid, cell);
  const isTerrain = cost !== 0 && cost !== 1;
  const centre = camera.pointOf(cell);
  const [left, top] = [centre.x - scale / 2, centre.y - scale / 2];
  drawCellSymbol(context, camera, ground, cell, false);
  if (isTerrain && heat) drawHatch(context, left, top, scale);
  if (scene.grid.heights && cost > 0) drawContours(context, scene.grid, cell, left, top, scale);

  const label = (text: string, side: "left" | "right", level: "top" | "bottom"): void => {
    context.font = `${Math.min(Math.max(scale * 0.25, 9), 13)}px system-ui, sans-serif`;
    Object.assign(context, { fillStyle: COLOURS.ink, textAlign: side, textBaseline: level });
    const x = centre.x + scale * (side === "left" ? -0.4 : 0.4);
    context.fillText(text, x, centre.y + scale * (level === "top" ? -0.4 : 0.45), scale * 0.8);
  };
  const height = cost > 0 ? heightAt(scene.grid, cell) : 0;
  if (height > 0 && scale >= HEIGHTS_FROM_SCALE) label(String(height), "right", "bottom");
  if (scale < LABELS_FROM_SCALE) return;
  const reached = heat?.costs[indexOf(scene.grid, cell)] ?? -1;
  if (reached > 0) label(formatCost(reached, 1), "left", "top");
  const words = (arrow ? ARROWS[arrow] : "") + (isTerrain ? `×${formatCost(cost)}` : "");
  if (words) label(words, "left", "bottom");
}

function drawHatch(context: Context, left: number, top: number, size: number): void {
  const count = size < 24 ? 2 : 4;
  context.beginPath();
  for (let i = 1; i < 2 * count; i++) {
    const along = (i * size) / count;
    const [near, far] = [Math.max(along - size, 0), Math.min(along, size)];
    context.moveTo(left + near, top + far);
    context.lineTo(left + far, top + near);
  }
  Object.assign(context, { strokeStyle: COLOURS.hatch, lineWidth: 1 });
  context.stroke();
}

/** A line along each edge above lower ground, the thicker the greater the drop. */
function drawContours(
  context: Context,
  grid: Grid,
  cell: Square,
  left: number,
  top: number,
  size: number,
): void {
  const rim = (dx: number, dy: number): number => {
    const beside = { ...cell, x: cell.x + dx, y: cell.y + dy };
    const drop = contains(grid, beside) ? heightAt(grid, cell) - heightAt(grid, beside) : 0;
    return drop < 1 ? 0 : drop === 1 ? 0.6 : Math.max(size * 0.08, 1.5);
  };
  context.fillStyle = COLOURS.contour;
  context.beginPath();
  context.rect(left, top, rim(-1, 0), size);
  context.rect(left, top, size, rim(0, -1));
  context.rect(left + size - rim(1, 0), top, rim(1, 0), size);
  context.rect(left, top + size - rim(0, 1), size, rim(0, 1));
  context.fill();
}

function drawFences(context: Context, camera: Camera, { fences, layers }: Grid): void {
  const everyFloor = Array.from({ length: layers }, (_, z) => z);
  context.beginPath();
  for (const [a, b] of fences) {
    const [across, down] = [a.x === b.x ? camera.scale / 2 : 0, a.x === b.x ? 0 : camera.scale / 2];
    for (const z of a.z === undefined ? everyFloor : [a.z]) {
      const { x, y } = camera.pointOf({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, z });
      context.moveTo(x - across, y - down);
      context.lineTo(x + across, y + down);
    }
  }
  const lineWidth = Math.max(camera.scale * 0.12, 1);
  Object.assign(context, { strokeStyle: COLOURS.wall, lineWidth, lineCap: "round" });
  context.stroke();
}
