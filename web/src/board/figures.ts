// Draws what stands on the map: the route, the piece, the goal, the walls in the way, the cursor.

import type { Cell, Pose } from "../../gridmove/index.js";
import { COLOURS } from "../colours.js";
import { repeats, stopAt, type Route } from "../route.js";
import type { Camera, Point } from "./camera.js";
import { figureAt, figuresOfTurn, shapeOf, type Figure } from "./shape.js";

/** A longer plan shows only its line. */
const MAX_MOVES_WITH_GHOSTS = 400;
const MIN_MARK_RADIUS = 7;

export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {}

  route(route: Route, poses: readonly Pose[]): void {
    const { context, camera } = this;
    const detailed = route.length <= MAX_MOVES_WITH_GHOSTS;
    const at = (index: number): Figure => figureAt(poses, stopAt(route, index));
    const turns = detailed
      ? Array.from({ length: route.length }, (_, i) => figuresOfTurn(at(i), at(i + 1)))
      : [];
    this.#sweeps(turns.flat());
    if (detailed) this.#ghosts(route, poses);

    const width = Math.min(Math.max(camera.scale * 0.07, 2), 4);
    const line = this.#line(route, poses, turns);
    context.lineJoin = context.lineCap = "round";
    this.#stroke(line, COLOURS.paper, width + 2.5);
    this.#stroke(line, COLOURS.route, width);
    if (!detailed || camera.scale < 14) return;
    for (let i = 1; i <= route.length; i++) {
      const dot = circle(camera.pointOf(at(i).middle), width * 1.2);
      this.#fill(dot, COLOURS.paper);
      this.#stroke(dot, COLOURS.route, width * 0.6);
    }
  }

  figure({ shape, middle, angle, stretch }: Figure, colour: string, withFace = false): void {
    const { context, camera } = this;
    const at = camera.pointOf(middle);
    context.save();
    context.translate(at.x, at.y);
    context.rotate(angle);
    context.scale(camera.scale * stretch.x, camera.scale * stretch.y);
    this.#fill(shape.outline, colour);
    if (withFace && shape.heading !== null) {
      const size = Math.min(shape.width, shape.height);
      context.rotate(shape.heading);
      context.scale(size, size);
      this.#fill(new Path2D("M .25 0 L -.17 .22 L -.07 0 L -.17 -.22 Z"), COLOURS.paper);
    }
    context.restore();
  }

  /** Far out, where the footprint would be a speck, the piece is a dot. */
  piece(figure: Figure): void {
    const { width, height } = figure.shape;
    if (Math.max(width, height) * this.camera.scale >= 1.5 * MIN_MARK_RADIUS) {
      return this.figure(figure, COLOURS.piece, true);
    }
    const dot = circle(this.camera.pointOf(figure.middle), MIN_MARK_RADIUS);
    this.#fill(dot, COLOURS.piece);
    this.#stroke(dot, COLOURS.paper, 2);
  }

  goal(cell: Cell): void {
    const at = this.camera.pointOf(cell);
    const radius = Math.max(this.camera.scale * 0.3, MIN_MARK_RADIUS);
    this.#stroke(circle(at, radius), COLOURS.paper, radius * 0.3 + 3);
    this.#stroke(circle(at, radius), COLOURS.goal, radius * 0.3);
    this.#fill(circle(at, radius * 0.4), COLOURS.goal);
  }

  obstacles(walls: readonly Cell[]): void {
    const reach = Math.max(this.camera.scale / 2 - 1, 4);
    const arm = reach * 0.45;
    const [boxes, crosses] = [new Path2D(), new Path2D()];
    for (const wall of walls) {
      const { x, y } = this.camera.pointOf(wall);
      boxes.rect(x - reach, y - reach, 2 * reach, 2 * reach);
      for (const side of [arm, -arm]) {
        crosses.moveTo(x - arm, y - side);
        crosses.lineTo(x + arm, y + side);
      }
    }
    this.context.lineCap = "round";
    this.#fill(boxes, COLOURS.obstacle);
    this.#stroke(crosses, COLOURS.ink, Math.max(reach / 6, 1.2));
  }

  cursor(cell: Cell): void {
    const { x, y } = this.camera.pointOf(cell);
    const reach = Math.max(this.camera.scale / 2, 4);
    const box = new Path2D();
    box.rect(x - reach, y - reach, 2 * reach, 2 * reach);
    this.#stroke(box, COLOURS.paper, 4);
    this.#stroke(box, COLOURS.cursor, 2);
  }

  /** One path, so that overlapping figures tint the ground once. */
  #sweeps(figures: Figure[]): void {
    const swept = new Path2D();
    for (const { shape, middle, angle } of figures) {
      const { x, y } = this.camera.pointOf(middle);
      const place = new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI);
      swept.addPath(shape.outline, place.scale(this.camera.scale));
    }
    this.#fill(swept, COLOURS.sweep);
  }

  /** The footprint wherever the plan does something new. */
  #ghosts(route: Route, poses: readonly Pose[]): void {
    for (let i = 0; i <= route.length; i++) {
      if (!repeats(route, i + 1)) this.figure(figureAt(poses, stopAt(route, i)), COLOURS.ghost);
    }
  }

  /** Leaves out what is off the screen or finer than a few pixels, since a plan may be huge. */
  #line(route: Route, poses: readonly Pose[], turns: Figure[][]): Path2D {
    const { camera } = this;
    const { width, height } = camera.screen;
    const middles = poses.map((pose) => shapeOf(pose).middle);
    const grain = route.length > 20_000 ? 4 : 1;
    const line = new Path2D();
    let last: Point | null = null;
    for (let i = 0; i <= route.length; i++) {
      const stop = stopAt(route, i);
      const middle = middles[stop.pose] as Cell;
      const at = camera.pointOf({ x: stop.x + middle.x, y: stop.y + middle.y });
      if (last && Math.abs(at.x - last.x) + Math.abs(at.y - last.y) < grain) continue;
      const seen =
        last !== null &&
        Math.max(at.x, last.x) >= 0 &&
        Math.max(at.y, last.y) >= 0 &&
        Math.min(at.x, last.x) <= width &&
        Math.min(at.y, last.y) <= height;
      for (const figure of turns[i - 1] ?? []) {
        const { x, y } = camera.pointOf(figure.middle);
        line.lineTo(x, y);
      }
      if (seen) line.lineTo(at.x, at.y);
      else line.moveTo(at.x, at.y);
      last = at;
    }
    return line;
  }

  #fill(path: Path2D, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  #stroke(path: Path2D, colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }
}

function circle({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
