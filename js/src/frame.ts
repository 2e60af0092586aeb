// Where a map lies in the world: metres and yaws, to and from cells and headings.

import * as check from "./arguments.js";
import { call, collect } from "./call.js";
import { GridmoveError } from "./error.js";
import { Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmCell, gmFrame, gmPoint } from "./structs.js";
import type { Cell, ArrayOptions, Length, Point } from "./types.js";

function point(name: string, value: Point): Point {
  if (!Number.isFinite(value?.x) || !Number.isFinite(value.y)) {
    check.refuse(name, "{x, y} in metres", value);
  }
  return { x: value.x, y: value.y };
}

export class Frame {
  constructor(
    readonly width: number,
    readonly height: number,
    /** 0 if the map has none. */
    readonly resolution: number,
    readonly origin: Point,
    /** The map's own y runs down the rows, as SBPL's does. */
    readonly yDown = false,
  ) {}

  static of(width: number, height: number, options: ArrayOptions): Frame {
    const { resolution, origin = { x: 0, y: 0 } } = options;
    if (resolution !== undefined && !(Number.isFinite(resolution) && resolution > 0)) {
      check.refuse("resolution", "a number above 0", resolution);
    }
    return new Frame(width, height, resolution ?? 0, point("origin", origin));
  }

  write(scratch: Scratch): Pointer {
    const { width, height, resolution, origin } = this;
    const frame = { width, height, resolution, "origin.x": origin.x, "origin.y": origin.y };
    return gmFrame.write(scratch, [frame]);
  }

  /** A length in cells. */
  cells(name: string, length: Length): number {
    if (typeof length === "number") return length;
    const metres = typeof length === "string" && /^\S+m$/.test(length) && +length.slice(0, -1);
    if (metres === false || Number.isNaN(metres)) {
      check.refuse(name, 'a number of cells, or metres as "0.5m"', length);
    }
    // Rounded, so that 0.15m is three cells of 0.05m and not a hair less.
    return Number((metres / this.#resolutionFor(name)).toPrecision(12));
  }

  /** A yaw of the frame as degrees from east toward north. */
  angle(yaw: number): number {
    return ((this.yDown ? -yaw : yaw) * 180) / Math.PI;
  }

  yaw(angle: number): number {
    const yaw = ((this.yDown ? -angle : angle) * Math.PI) / 180;
    return Math.atan2(Math.sin(yaw), Math.cos(yaw));
  }

  cellAt(where: Point): Cell {
    const at = point("the point", where);
    this.#resolutionFor("the point");
    return Scratch.run((scratch) => {
      const [frame, given] = [this.write(scratch), gmPoint.write(scratch, [at])];
      const cell = gmCell.returnedBy(scratch, (result) =>
        call((error) => native.gm_frame_cell(frame, given, result, error)),
      );
      return this.#flip(cell);
    });
  }

  metres(cell: Cell): Point {
    this.#resolutionFor("the answer");
    return Scratch.run((scratch) => {
      const [frame, given] = [this.write(scratch), gmCell.write(scratch, [this.#flip(cell)])];
      return gmPoint.returnedBy(scratch, (result) => native.gm_frame_point(result, frame, given));
    });
  }

  cover(polygon: readonly Point[]): Cell[] {
    const corners = check.list("the corners", polygon).map((corner) => point("a corner", corner));
    this.#resolutionFor("a corner");
    return Scratch.run((scratch) => {
      const shape = [Number(this.yDown), gmPoint.write(scratch, corners), corners.length] as const;
      const frame = this.write(scratch);
      const { items, count } = collect(scratch, gmCell.size, 1024, (...out) =>
        native.gm_frame_cover(frame, ...shape, ...out),
      );
      return gmCell.readArray(items, count);
    });
  }

  #flip({ x, y }: Cell): Cell {
    return { x, y: this.yDown ? this.height - 1 - y : y };
  }

  #resolutionFor(name: string): number {
    if (this.resolution > 0) return this.resolution;
    throw new GridmoveError(`${name} is in metres, but the map was made without a resolution`);
  }
}
