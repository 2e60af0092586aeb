import * as check from "./arguments.js";
import { call, make } from "./call.js";
import { Handle } from "./handle.js";
import { indexKinds, readKind, writeKinds } from "./kind.js";
import { doubles, Scratch } from "./memory.js";
import { native, type MapFromRows, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { readMap, type Reading } from "./reading.js";
import { gmCell, gmKind, gmLink, gmRect } from "./structs.js";
import type { Cell, CellLike, Kind, ReadOptions, Rect, RowOptions } from "./types.js";

/** Rows of text with one character a cell, or rows of numbers. */
export type Rows = string | readonly string[] | readonly (readonly (number | boolean)[])[];

/** A rectangle of cells. Its planners notice each edit at their next query. */
export class GridMap extends Owner {
  readonly width: number;
  readonly height: number;
  /** What its text or file was taken to be; null for a map made from an array of cells. */
  readonly format: string | null;
  /** The rule that marked its walls, in words. */
  readonly rule: string | null;
  /** Whatever in its file was skipped or could not be honoured. */
  readonly notes: readonly string[];
  /** The cells marked S, which stand in for a missing `from`. */
  readonly starts: readonly Cell[];
  /** The cells marked G, which stand in for a missing `to`. */
  readonly goals: readonly Cell[];

  private constructor(handle: Handle, reading?: Reading) {
    super(handle);
    this.width = native.gm_map_width(handle.pointer);
    this.height = native.gm_map_height(handle.pointer);
    this.format = reading?.format ?? null;
    this.rule = reading?.rule ?? null;
    this.notes = reading?.notes ?? [];
    this.starts = reading?.starts ?? [];
    this.goals = reading?.goals ?? [];
  }

  /** In text, `.` is free and `#` a wall. Among numbers, 0 is free and 1 a wall. */
  static fromRows(rows: Rows, options: RowOptions = {}): GridMap {
    check.options("the options", options, ["legend", "costs"]);
    const lines = typeof rows === "string" ? [rows] : check.list<Rows[number]>("rows", rows);
    return lines.every((line) => typeof line === "string")
      ? GridMap.parse(lines.join("\n"), { ...options, format: "text", skipLines: 0 })
      : GridMap.parse(JSON.stringify(lines), options);
  }

  /** Reads the content of a map file: text, Moving AI, CSV, JSON rows, NumPy, Netpbm or BMP. */
  static parse(content: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): GridMap {
    const { map, reading } = readMap(content, options);
    return new GridMap(own(map), reading);
  }

  /** One item a cell, row after row: 0 or false is free, any other number or true a wall. */
  static fromWalls(walls: ArrayLike<number | boolean>, width: number, height: number): GridMap {
    check.grid("walls", walls, width, height);
    const cells = walls instanceof Uint8Array ? walls : Uint8Array.from(walls, wallByte);
    return GridMap.#fromCells(native.gm_map_from_walls, width, height, (scratch) =>
      scratch.copy(cells),
    );
  }

  /** One terrain cost a cell, row after row: 0 or Infinity is a wall. */
  static fromCosts(costs: ArrayLike<number>, width: number, height: number): GridMap {
    check.grid("costs", costs, width, height);
    const cells =
      costs instanceof Float64Array
        ? costs
        : Float64Array.from(costs, (cost) => check.number("each cost", cost));
    return GridMap.#fromCells(native.gm_map_from_costs, width, height, (scratch) => {
      const block = scratch.allocate(cells.byteLength);
      doubles(block, cells.length).set(cells);
      return block;
    });
  }

  /** One byte a cell, row after row: an index into `kinds`. */
  static fromKinds(
    cells: Uint8Array,
    width: number,
    height: number,
    kinds: readonly Kind[],
  ): GridMap {
    if (!(cells instanceof Uint8Array)) check.refuse("cells", "a Uint8Array", cells);
    const table = check.list("kinds", kinds);
    return Scratch.run((scratch) => {
      const written = writeKinds(scratch, table);
      check.grid("cells", cells, width, height);
      const at = scratch.copy(cells);
      const { pointer } = make(scratch, (map, error) =>
        native.gm_map_from_kinds(at, width, height, width, written, table.length, 0, map, error),
      );
      return new GridMap(own(pointer));
    });
  }

  static #fromCells(
    from: MapFromRows,
    width: number,
    height: number,
    write: (scratch: Scratch) => Pointer,
  ): GridMap {
    const { pointer } = Scratch.run((scratch) =>
      make(scratch, (map, error) => from(write(scratch), width, height, width, 0, map, error)),
    );
    return new GridMap(own(pointer));
  }

  /** The map's cells as `fromKinds` takes them. Throws if there are over 256 kinds. */
  toKinds(): { cells: Uint8Array; kinds: Kind[] } {
    return indexKinds(this.handle.pointer);
  }

  /** A cell outside the map is a wall. */
  cell(cell: CellLike): Kind {
    const { x, y } = check.cell("the cell", cell);
    return Scratch.run((scratch) => {
      const kind = scratch.allocate(gmKind.size);
      native.gm_map_cell(kind, this.handle.pointer, x, y);
      return readKind(kind);
    });
  }

  /** Sets one cell or a rectangle to a kind, to a plain cost, or to a wall. */
  setCells(area: CellLike | Rect, kind: Kind | number | "wall"): void {
    const whole = { ...check.cell("the area", area), width: 1, height: 1 };
    const rect = "width" in area || "height" in area ? check.rect("the area", area as Rect) : whole;
    Scratch.run((scratch) => {
      const where = gmRect.write(scratch, [rect]);
      const what = writeKinds(scratch, [toKind(kind)]);
      call((error) => native.gm_map_set_cells(this.handle.pointer, where, what, error));
    });
  }

  /** Puts a thin wall between two side-by-side cells. */
  addFence(a: CellLike, b: CellLike): void {
    this.#editPair(a, b, native.gm_map_add_fence);
  }

  removeFence(a: CellLike, b: CellLike): void {
    this.#editPair(a, b, native.gm_map_remove_fence);
  }

  /** Adds a one-way move between two positions, such as stairs or a portal. */
  addLink(from: CellLike, to: CellLike, cost: number): void {
    const { x: fromX, y: fromY } = check.cell("from", from);
    const link = { fromX, fromY, ...check.cell("to", to), cost: check.number("cost", cost) };
    Scratch.run((scratch) => {
      const at = gmLink.write(scratch, [link]);
      call((error) => native.gm_map_add_link(this.handle.pointer, at, error));
    });
  }

  /** Removes every link from one cell to the other. */
  removeLinks(from: CellLike, to: CellLike): void {
    this.#editPair(from, to, (map, pair, error) =>
      native.gm_map_remove_links(map, pair, pair + gmCell.size, error),
    );
  }

  #editPair(
    a: CellLike,
    b: CellLike,
    edit: (map: Pointer, pair: Pointer, error: Pointer) => number,
  ): void {
    const cells = [check.cell("the first cell", a), check.cell("the second cell", b)];
    Scratch.run((scratch) => {
      const pair = gmCell.write(scratch, cells);
      call((error) => edit(this.handle.pointer, pair, error));
    });
  }
}

function own(map: Pointer): Handle {
  return new Handle("map", map, native.gm_map_free);
}

function wallByte(wall: number | boolean): number {
  if (typeof wall !== "boolean" && (typeof wall !== "number" || Number.isNaN(wall))) {
    check.refuse("each item of walls", "a number, true or false", wall);
  }
  return wall ? 1 : 0;
}

function toKind(kind: Kind | number | "wall"): Kind {
  if (kind === "wall") return { cost: 0, symbol: "#" };
  if (typeof kind === "number") return { cost: kind };
  return typeof kind === "object" ? kind : check.refuse("kind", 'a cost, "wall" or {cost}', kind);
}
