// Draws what stands on the map: the route, the piece, the goal, the walls in the way, the cursor.

import { COLOURS } from "../colours.js";
import { repeats, stopAt, type Route, type Stop } from "../route.js";
import type { Square } from "../scene.js";
import type { Body } from "./body.js";
import type { Camera, Point } from "./camera.js";
import type { Figure } from "./shape.js";

/** A longer plan shows only its line. */
const MAX_MOVES_WITH_GHOSTS = 400;
const MIN_MARK_RADIUS = 7;

export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {}

  /** With `bare`, it is only a line in that colour. */
  route(route: Route, body: Body, bare?: string): void {
    const { context, camera } = this;
    const detailed = route.length <= MAX_MOVES_WITH_GHOSTS;
    const at = (index: number): Stop => stopAt(route, index);
    const turns = detailed
      ? Array.from({ length: route.length }, (_, i) => body.turning(at(i), at(i + 1)))
      : [];
    if (!bare) this.#sweeps(turns.flat());
    if (!bare && detailed) this.#ghosts(route, body);

    const width = Math.min(Math.max(camera.scale * 0.07, body.steers ? 3 : 2), 4);
    const [forward, backward, stairs] = this.#lines(route, body, turns);
    context.save();
    context.lineJoin = context.lineCap = "round";
    if (bare) context.translate(1.5 * width, 1.5 * width); // beside the other, where they agree
    for (const line of [forward, backward]) this.#stroke(line, COLOURS.paper, width + 2.5);
    this.#stroke(forward, bare ?? COLOURS.route, width);
    context.setLineDash([width, 2.2 * width]);
    this.#stroke(backward, bare ?? COLOURS.route, width);
    context.globalAlpha = 0.75;
    this.#stroke(stairs, bare ?? COLOURS.piece, width * 0.6);
    context.restore();
    if (bare || !detailed || body.steers || camera.scale < 14) return;
    for (let i = 1; i <= route.length; i++) {
      const dot = circle(camera.pointOf(body.at(at(i)).middle), width * 1.1);
      this.#fill(dot, COLOURS.paper);
      this.#stroke(dot, COLOURS.route, width * 0.6);
    }
  }

  /** Where the visitor may go next. */
  option({ middle }: Figure): void {
    const dot = circle(this.camera.pointOf(middle), Math.max(this.camera.scale * 0.13, 3.5));
    this.#fill(dot, COLOURS.cursor);
    this.#stroke(dot, COLOURS.paper, 1.5);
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

  goal(cell: Square): void {
    const at = this.camera.pointOf(cell);
    const radius = Math.max(this.camera.scale * 0.3, MIN_MARK_RADIUS);
    this.#stroke(circle(at, radius), COLOURS.paper, radius * 0.3 + 3);
    this.#stroke(circle(at, radius), COLOURS.goal, radius * 0.3);
    this.#fill(circle(at, radius * 0.4), COLOURS.goal);
  }

  obstacles(walls: readonly Square[]): void {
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

  cursor(cell: Square): void {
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

  /**
   * The footprint wherever the plan does something new; for a vehicle, where it changes gear. A plan
   * with counters doubles back, so it has only its ends.
   */
  #ghosts(route: Route, body: Body): void {
    const at = (index: number): Stop => stopAt(route, index);
    for (let i = 0; i <= route.length; i++) {
      const isEnd = i === 0 || i === route.length;
      const isNew = body.steers
        ? isEnd || body.reverses(at(i - 1), at(i)) !== body.reverses(at(i), at(i + 1))
        : isEnd || (body.isLarge && route.counters.length === 0 && !repeats(route, i + 1));
      if (isNew) this.figure(body.at(at(i)), COLOURS.ghost);
    }
  }

  /**
   * The moves forward, those in reverse, and those between floors. It leaves out what is off the
   * screen or finer than a few pixels, since a plan may be huge.
   */
  #lines(route: Route, body: Body, turns: Figure[][]): [Path2D, Path2D, Path2D] {
    const { camera } = this;
    const { width, height } = camera.screen;
    const grain = route.length > 20_000 ? 4 : turns.length > 0 ? 0 : 1;
    const [forward, backward, stairs] = [new Path2D(), new Path2D(), new Path2D()];
    let before = stopAt(route, 0);
    let last = camera.pointOf(body.at(before).middle);
    let open: Path2D | null = null;
    for (let i = 1; i <= route.length; i++) {
      const stop = stopAt(route, i);
      const at = camera.pointOf(body.at(stop).middle);
      if (Math.abs(at.x - last.x) + Math.abs(at.y - last.y) < grain) continue;
      const seen =
        Math.max(at.x, last.x) >= 0 &&
        Math.max(at.y, last.y) >= 0 &&
        Math.min(at.x, last.x) <= width &&
        Math.min(at.y, last.y) <= height;
      const line = stop.z !== before.z ? stairs : body.reverses(before, stop) ? backward : forward;
      if (seen && line !== open) line.moveTo(last.x, last.y);
      if (seen && line === stairs) {
        const bow = { x: (at.y - last.y) / 6, y: (last.x - at.x) / 6 };
        line.quadraticCurveTo((at.x + last.x) / 2 + bow.x, (at.y + last.y) / 2 + bow.y, at.x, at.y);
      } else if (seen) {
        const bends = (turns[i - 1] ?? []).map(({ middle }) => camera.pointOf(middle));
        for (const { x, y } of [...bends, at]) line.lineTo(x, y);
      }
      [before, last, open] = [stop, at, seen ? line : null];
    }
    return [forward, backward, stairs];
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
