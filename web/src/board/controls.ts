// Which legal move an arrow key, a swipe or a tap stands for.

import type { Choice } from "../game.js";
import type { Step } from "../route.js";
import { turnFrom, type Body } from "./body.js";
import type { Camera, Point } from "./camera.js";

const TAP_REACH_PIXELS = 26;

/** The option with the least score, leaving out those that score null. */
function least(options: Step[], score: (step: Step) => number | null): Step | undefined {
  const scored = options.flatMap((step) => {
    const value = score(step);
    return value === null ? [] : [{ step, value }];
  });
  return scored.sort((a, b) => a.value - b.value)[0]?.step;
}

/** How a move shifts the middle of the piece, in cells. */
export function shiftOf(body: Body, from: Step, to: Step): Point {
  const [a, b] = [body.at(from).middle, body.at(to).middle];
  return { x: b.x - a.x, y: b.y - a.y };
}

/** The move that goes most nearly that way on the screen, and the shortest of those. */
export function toward(body: Body, way: Point): Choice {
  return ({ at, options }) =>
    least(options, (step) => {
      const { x, y } = shiftOf(body, at, step);
      const length = Math.hypot(x, y);
      const cosine = (x * way.x + y * way.y) / (length * Math.hypot(way.x, way.y));
      return cosine > 0.75 ? (1 - cosine) * 1e6 + length : null;
    });
}

/** A piece with a heading is driven: up is ahead, down is back, and left and right turn it. */
export function byArrow(body: Body, way: Point, reversing: boolean): Choice {
  return (turn) => {
    const { at, options } = turn;
    const angle = body.angleOf(at);
    if (angle === null) return toward(body, way)(turn);
    const back = way.y > 0 || (way.y === 0 && reversing);
    return least(options, (step) => {
      const left = turnFrom(angle, body.angleOf(step) ?? angle) * (back ? -1 : 1);
      const advance = body.advance(at, step);
      if (way.x === 0) return left === 0 && advance * way.y < -0.1 ? Math.abs(advance) : null;
      const isWanted = left * way.x < 0 && body.reverses(at, step) === back;
      return isWanted ? Math.abs(left) * 100 + Math.abs(advance) : null;
    });
  };
}

/** The move that lands under the finger, or else the one that goes toward it. */
export function byTap(body: Body, camera: Camera, point: Point): Choice {
  return (turn) => {
    const offset = (step: Step): Point => {
      const { x, y } = camera.pointOf(body.at(step).middle);
      return { x: point.x - x, y: point.y - y };
    };
    const landing = least(turn.options, (step) => {
      const distance = Math.hypot(offset(step).x, offset(step).y);
      return distance <= Math.max(camera.scale * 0.6, TAP_REACH_PIXELS) ? distance : null;
    });
    return landing ?? toward(body, offset(turn.at))(turn);
  };
}
