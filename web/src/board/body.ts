// Where the piece is drawn: at a stop, and on the way from one to the next.

import type { CurvePoint, Pose } from "../../gridmove/index.js";
import type { Stop } from "../route.js";
import type { PieceInfo } from "../worker/piece.js";
import { figureBetween, pivotOf, rotate, shapeOf, turnBetween } from "./shape.js";
import type { Figure, Shape } from "./shape.js";

const ONE_CELL: Pose = { name: "", cells: [{ x: 0, y: 0 }], facing: null, angle: null };
const TURN_STEPS = 20;
const MAX_CELLS_WITH_SWEEP = 400;

export class Body {
  readonly poses: readonly Pose[];
  /** A vehicle with many headings is drawn as its true body, turned, not as the cells under it. */
  readonly #rigid: Shape | null;

  constructor(readonly piece: PieceInfo | null) {
    this.poses = piece?.poses ?? [ONE_CELL];
    const east = this.poses.find(({ angle }) => angle === 0);
    this.#rigid = east && this.poses.some(({ angle }) => (angle ?? 0) % 45) ? shapeOf(east) : null;
  }

  get steers(): boolean {
    return this.#rigid !== null;
  }

  get isLarge(): boolean {
    return this.poses.some(({ cells }) => cells.length > 1);
  }

  at({ x, y, z, pose: index }: Stop): Figure {
    const pose = this.poses[index] ?? ONE_CELL;
    if (this.#rigid) return turned(this.#rigid, { x, y, angle: pose.angle ?? 0 }, z);
    const shape = shapeOf(pose);
    const middle = { x: x + shape.middle.x, y: y + shape.middle.y, z };
    return { shape, middle, angle: 0, stretch: { x: 1, y: 1 } };
  }

  /** `share` of the way through a move. */
  between(a: Stop, b: Stop, share: number): Figure {
    if (a.z !== b.z) {
      // It shrinks away on one floor, and grows on the other.
      const size = Math.abs(1 - 2 * share);
      return { ...this.at(share < 0.5 ? a : b), stretch: { x: size, y: size } };
    }
    if (!this.#rigid) return figureBetween(this.at(a), this.at(b), share);
    const [x, y] = [b.x - a.x, b.y - a.y];
    const points = [
      { x: 0, y: 0, angle: this.angleOf(a) ?? 0 },
      ...(this.piece?.curves.get([a.pose, b.pose, x, y].join()) ?? []),
      { x, y, angle: this.angleOf(b) ?? 0 },
    ];
    const point = along(points, share);
    return turned(this.#rigid, { ...point, x: a.x + point.x, y: a.y + point.y }, a.z);
  }

  /** The piece at small steps through a move that turns it; none for any other move. */
  turning(a: Stop, b: Stop): Figure[] {
    const [first, last] = [this.at(a), this.at(b)];
    if (a.z !== b.z || first.shape.pose.cells.length > MAX_CELLS_WITH_SWEEP) return [];
    if (!this.#rigid && turnBetween(first, last) === 0) return [];
    return Array.from({ length: TURN_STEPS + 1 }, (_, i) => this.between(a, b, i / TURN_STEPS));
  }

  /** Degrees from east toward north; null for a pose without a heading. */
  angleOf({ pose }: Stop): number | null {
    return this.poses[pose]?.angle ?? null;
  }

  /** How many cells a move gains in the way that the piece faces. */
  advance(a: Stop, b: Stop): number {
    const angle = this.angleOf(a);
    if (angle === null) return 0;
    const radians = (angle * Math.PI) / 180;
    return (b.x - a.x) * Math.cos(radians) - (b.y - a.y) * Math.sin(radians);
  }

  reverses(a: Stop, b: Stop): boolean {
    return this.advance(a, b) < -0.1;
  }

  covers(stop: Stop, { x, y, z }: Omit<Stop, "pose">): boolean {
    const { cells } = this.poses[stop.pose] ?? ONE_CELL;
    return stop.z === z && cells.some((cell) => stop.x + cell.x === x && stop.y + cell.y === y);
  }
}

/** The shorter way round, in degrees. */
export function turnFrom(a: number, b: number): number {
  return ((b - a + 540) % 360) - 180;
}

/** Between two points of a curve, a body turns evenly about one fixed centre. */
function along(points: readonly CurvePoint[], share: number): CurvePoint {
  const pairs = points.slice(1).map((b, i) => {
    const a = points[i] as CurvePoint;
    return { a, b, length: Math.hypot(b.x - a.x, b.y - a.y) || 1 };
  });
  let ahead = share * pairs.reduce((sum, { length }) => sum + length, 0);
  const { a, b, length } = pairs.find(
    (pair, i) => (ahead -= pair.length) <= 0 || i === pairs.length - 1,
  ) as (typeof pairs)[number];
  const [part, turn] = [1 + ahead / length, turnFrom(a.angle, b.angle)];
  const [angle, clockwise] = [a.angle + turn * part, (-turn * Math.PI) / 180];
  if (Math.abs(turn) > 0.01)
    return { ...rotate(a, pivotOf(a, b, clockwise), clockwise * part), angle };
  return { x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part, angle };
}

function turned(shape: Shape, pivot: CurvePoint, z: number): Figure {
  const angle = (-pivot.angle * Math.PI) / 180;
  const middle = rotate({ x: pivot.x + shape.middle.x, y: pivot.y + shape.middle.y }, pivot, angle);
  return { shape, middle: { ...middle, z }, angle, stretch: { x: 1, y: 1 } };
}
