// How a pose is drawn, and how one placement turns into the next. A cell's centre is at its x, y.

import type { Cell, Pose } from "../../gridmove/index.js";
import type { Square } from "../scene.js";

export interface Shape {
  pose: Pose;
  /** About `middle`. */
  outline: Path2D;
  /** Of the bounding box, counted from the origin. */
  middle: Cell;
  width: number;
  height: number;
  /** Clockwise from east, in radians. */
  heading: number | null;
}

/** A shape somewhere on the map. */
export interface Figure {
  shape: Shape;
  middle: Square;
  angle: number;
  stretch: Cell;
}

const INSET = 0.1;
const shapes = new WeakMap<Pose, Shape>();

const key = ({ x, y }: Cell): string => `${Math.round(2 * x)},${Math.round(2 * y)}`;

export function shapeOf(pose: Pose): Shape {
  const shape = shapes.get(pose) ?? measure(pose);
  shapes.set(pose, shape);
  return shape;
}

function measure(pose: Pose): Shape {
  const extreme = (pick: (a: number, b: number) => number, axis: "x" | "y"): number =>
    pose.cells.map((cell) => cell[axis]).reduce((a, b) => pick(a, b));
  const [left, top] = [extreme(Math.min, "x"), extreme(Math.min, "y")];
  const [width, height] = [extreme(Math.max, "x") - left + 1, extreme(Math.max, "y") - top + 1];
  const middle = { x: left + (width - 1) / 2, y: top + (height - 1) / 2 };

  const outline = new Path2D();
  const addBox = (x: number, y: number, across: number, down: number): void => {
    const corner = [x - middle.x - 0.5 + INSET, y - middle.y - 0.5 + INSET] as const;
    outline.roundRect(...corner, across - 2 * INSET, down - 2 * INSET, 0.2);
  };
  if (pose.cells.length === width * height) {
    addBox(left, top, width, height);
  } else {
    // Overlapping boxes of up to 2x2 cells fill as one shape.
    const covered = new Set(pose.cells.map(key));
    for (const { x, y } of pose.cells) {
      const has = (dx: number, dy: number): boolean => covered.has(key({ x: x + dx, y: y + dy }));
      addBox(x, y, has(1, 0) ? 2 : 1, has(1, 0) && has(0, 1) && has(1, 1) ? 2 : 1);
      if (has(0, 1)) addBox(x, y, 1, 2);
    }
  }
  const heading = pose.angle === null ? null : (-pose.angle * Math.PI) / 180;
  return { pose, outline, middle, width, height, heading };
}

export function rotate(point: Cell, about: Cell, angle: number): Cell {
  const [dx, dy] = [point.x - about.x, point.y - about.y];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: about.x + dx * cos - dy * sin, y: about.y + dx * sin + dy * cos };
}

/** The point about which a turn by `angle` carries one point to another. */
export function pivotOf(a: Cell, b: Cell, angle: number): Cell {
  const reach = 1 / Math.tan(angle / 2);
  return { x: (a.x + b.x - (b.y - a.y) * reach) / 2, y: (a.y + b.y + (b.x - a.x) * reach) / 2 };
}

/** A piece file does not say how a move looks, so take the turn that fits the two placements. */
export function turnBetween(a: Figure, b: Figure): number {
  if (a.shape === b.shape) return 0;
  if (a.shape.heading !== null && b.shape.heading !== null) {
    const turn = b.shape.heading - a.shape.heading;
    return Math.atan2(Math.sin(turn), Math.cos(turn));
  }
  const about = ({ pose, middle }: Shape, angle: number): string[] =>
    pose.cells.map(({ x, y }) => key(rotate({ x: x - middle.x, y: y - middle.y }, ORIGIN, angle)));
  const wanted = new Set(about(b.shape, 0));
  const fitting = [Math.PI / 2, -Math.PI / 2].filter((angle) => {
    const turned = about(a.shape, angle);
    return turned.length === wanted.size && turned.every((cell) => wanted.has(cell));
  });
  const isAboutACell = (angle: number): boolean => {
    const { x, y } = pivotOf(a.middle, b.middle, angle);
    return Math.abs(x - Math.round(x)) + Math.abs(y - Math.round(y)) < 0.01;
  };
  return fitting.find(isAboutACell) ?? fitting[0] ?? 0;
}

const ORIGIN = { x: 0, y: 0 };

/** The piece `share` of the way through a move. */
export function figureBetween(a: Figure, b: Figure, share: number): Figure {
  const [turn, { z }] = [turnBetween(a, b), a.middle];
  const blend = (from: number, to: number): number => from + (to - from) * share;
  const { shape } = share < 0.5 ? a : b;
  if (turn !== 0) {
    const middle = { ...rotate(a.middle, pivotOf(a.middle, b.middle, turn), turn * share), z };
    return { shape, middle, angle: turn * (share < 0.5 ? share : share - 1), stretch: a.stretch };
  }
  return {
    shape,
    middle: { x: blend(a.middle.x, b.middle.x), y: blend(a.middle.y, b.middle.y), z },
    angle: 0,
    stretch: {
      x: blend(a.shape.width, b.shape.width) / shape.width,
      y: blend(a.shape.height, b.shape.height) / shape.height,
    },
  };
}
