import * as check from "./arguments.js";
import { call, make } from "./call.js";
import { Frame } from "./frame.js";
import { Handle } from "./handle.js";
import { indexKinds, readKind, toKind, writeCells, writeCostmap } from "./kind.js";
import { Scratch, words } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { writePatch } from "./patch.js";
import { readMap, ROW_KEYS, type Layout, type NamedPlace, type Reading } from "./reading.js";
import { EVERY_LAYER, gmCell, gmFence, gmInflation, gmKind, gmLink } from "./structs.js";
import type { ArrayOptions, Cell, CellLike, Content, Inflation, Kind, KindLike } from "./types.js";
import type { Kinds, Length, Patch, Point, ReadOptions, Rect, RowOptions, Rows } from "./types.js";

const ARRAY_KEYS = ["resolution", "origin", "heights"] as const;

type Maker = (scratch: Scratch, map: Pointer, error: Pointer) => number;

/** A rectangle of cells, perhaps in layers. Its planners notice each edit at their next query. */
export class GridMap extends Owner {
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  /** Metres in a cell, if it has any. */
  readonly resolution: number | null;
  /** The outer corner of the bottom-left cell, in metres. */
  readonly origin: Point;
  /** What its text or file was taken to be; null for a map made from an array of cells. */
  readonly format: string | null;
  /** The rule that marked its walls, in words. */
  readonly rule: string | null;
  /** Whatever in its file was skipped or could not be honoured. */
  readonly notes: readonly string[];
  /** How its file draws the cells. */
  readonly layout: Layout;
  /** The cells marked S, which stand in for a missing `from`. */
  readonly starts: readonly Cell[];
  /** The cells marked G, which stand in for a missing `to`. */
  readonly goals: readonly Cell[];
  /** The places that its file names, such as a spawn point. */
  readonly places: readonly NamedPlace[];
  /** @internal */
  readonly source: { frame: Frame; file?: Handle };

  private constructor(handle: Handle, reading: Partial<Reading> & { frame: Frame }) {
    super(handle);
    const { frame, file } = reading;
    this.width = native.gm_map_width(handle.pointer);
    this.height = native.gm_map_height(handle.pointer);
    this.layers = native.gm_map_layers(handle.pointer);
    this.resolution = frame.resolution || null;
    this.origin = { ...frame.origin };
    this.format = reading.format ?? null;
    this.rule = reading.rule ?? null;
    this.notes = reading.notes ?? [];
    this.layout = reading.layout ?? "square";
    this.starts = reading.starts ?? [];
    this.goals = reading.goals ?? [];
    this.places = reading.places ?? [];
    this.source = { frame, file };
  }

  /** In text, `.` is free and `#` a wall. Among numbers, 0 is free and 1 a wall. */
  static fromRows(rows: Rows, options: RowOptions = {}): GridMap {
    check.options("the options", options, ROW_KEYS);
    const lines = typeof rows === "string" ? [rows] : check.list<Rows[number]>("rows", rows);
    const isText = lines.every((line) => typeof line === "string");
    return GridMap.parse(lines, isText ? { ...options, format: "text", skipLines: 0 } : options);
  }

  /** Reads the content of a map file, whose format it tells by that content. */
  static parse(content: Content, options: ReadOptions = {}): GridMap {
    const { map, reading } = readMap(content, options);
    return new GridMap(own(map), reading);
  }

  /** One item a cell, row after row: 0 or false is free, any other number or true a wall. */
  static fromWalls(
    walls: ArrayLike<number | boolean>,
    width: number,
    height: number,
    options: ArrayOptions = {},
  ): GridMap {
    check.grid("walls", walls, width, height);
    const cells = check.flags("walls", walls);
    return GridMap.#make(frameOf(width, height, options), (scratch, ...out) =>
      native.gm_map_from_walls(scratch.copy(cells), width, height, width, 0, ...out),
    ).#withHeights(options);
  }

  /** One terrain cost a cell, row after row: 0 or Infinity is a wall. */
  static fromCosts(
    costs: ArrayLike<number>,
    width: number,
    height: number,
    options: ArrayOptions = {},
  ): GridMap {
    check.grid("costs", costs, width, height);
    const cells = check.numbers("costs", costs);
    return GridMap.#make(frameOf(width, height, options), (scratch, ...out) =>
      native.gm_map_from_costs(scratch.doubles(cells), width, height, width, 0, ...out),
    ).#withHeights(options);
  }

  /** One id a cell, row after row, such as a tile's. `kinds` says what each stands for. */
  static fromKinds(
    cells: ArrayLike<number>,
    width: number,
    height: number,
    kinds: Kinds,
    options: ArrayOptions = {},
  ): GridMap {
    check.grid("cells", cells, width, height);
    const frame = frameOf(width, height, options);
    return GridMap.#fromBytes(frame, (scratch) => writeCells(scratch, cells, kinds)).#withHeights(
      options,
    );
  }

  /** The bytes of a Nav2 costmap, with the top row first. */
  static fromCostmap(
    costmap: Uint8Array,
    width: number,
    height: number,
    options: ArrayOptions & { unknown?: "wall" | "free" } = {},
  ): GridMap {
    check.grid("costmap", costmap, width, height);
    const { unknown, ...rest } = check.options("the options", options, [...ARRAY_KEYS, "unknown"]);
    const frame = frameOf(width, height, rest);
    return GridMap.#fromBytes(frame, (scratch) =>
      writeCostmap(scratch, costmap, unknown),
    ).#withHeights(options);
  }

  /** Copies of some maps of one size, as layers. With `wrap` the first follows the last. */
  static fromLayers(maps: readonly GridMap[], options: { wrap?: boolean } = {}): GridMap {
    const wrap = check.boolean(
      "wrap",
      check.options("the options", options, ["wrap"]).wrap ?? false,
    );
    const layers = check.list("maps", maps);
    const marks = { starts: [] as Cell[], goals: [] as Cell[], places: [] as NamedPlace[] };
    let below = 0;
    for (const map of layers) {
      if (!(map instanceof GridMap)) check.refuse("each layer", "a GridMap", map);
      for (const key of ["starts", "goals", "places"] as const) {
        for (const mark of map[key])
          marks[key].push({ ...(mark as NamedPlace), z: below + (mark.z ?? 0) });
      }
      below += map.layers;
    }
    const { source, layout } = layers[0] ?? check.refuse("maps", "one or more", maps);
    const stack: Maker = (scratch, ...out) => {
      const pointers = scratch.words(layers.map((map) => map.handle.pointer));
      return native.gm_map_from_layers(pointers, layers.length, Number(wrap), 0, ...out);
    };
    return GridMap.#make(source.frame, stack, { ...marks, layout });
  }

  static #fromBytes(
    frame: Frame,
    write: (scratch: Scratch) => ReturnType<typeof writeCells>,
  ): GridMap {
    const { width, height } = frame;
    return GridMap.#make(frame, (scratch, ...out) => {
      const { cells, kinds, kind_count } = write(scratch);
      return native.gm_map_from_kinds(cells, width, height, width, kinds, kind_count, 0, ...out);
    });
  }

  static #make(frame: Frame, maker: Maker, reading: Partial<Reading> = {}): GridMap {
    const { pointer } = Scratch.run((scratch) => make(scratch, (...out) => maker(scratch, ...out)));
    return new GridMap(own(pointer), { ...reading, frame });
  }

  /** Its cells as `fromKinds` takes them, layer after layer. Throws if there are over 256 kinds. */
  toKinds(): { cells: Uint8Array; kinds: Kind[] } {
    return indexKinds(this.handle.pointer);
  }

  /** A cell outside the map is a wall. */
  cell(cell: CellLike): Kind {
    const [{ x, y }, z] = this.#locate("the cell", cell, 0);
    return Scratch.run((scratch) => {
      const kind = scratch.allocate(gmKind.size);
      native.gm_map_cell_in(kind, this.handle.pointer, x, y, z);
      return readKind(kind);
    });
  }

  /** The height of each cell, in the order of `toKinds`; null if none was ever set. */
  heights(): Float64Array | null {
    const { width, height, layers } = this;
    const map = this.handle.pointer;
    if (!native.gm_map_has_heights(map)) return null;
    return new Float64Array(width * height * layers).map((_, i) => {
      const row = Math.floor(i / width);
      return native.gm_map_elevation(map, i % width, row % height, Math.floor(row / height));
    });
  }

  /** Whether no wall lies between the centres of two cells, in the first one's layer. */
  sees(a: CellLike, b: CellLike): boolean {
    const [[from, z], [to]] = [
      this.#locate("the first cell", a, 0),
      this.#locate("the second cell", b, 0),
    ];
    return Scratch.run((scratch) => {
      const pair = gmCell.write(scratch, [from, to]);
      return native.gm_map_sees(this.handle.pointer, pair, pair + gmCell.size, z) !== 0;
    });
  }

  /** The cell that holds a point in metres. */
  cellAt(point: Point): Cell {
    return this.source.frame.cellAt(point);
  }

  /** The centre of a cell, in metres. */
  metres(cell: CellLike): Point {
    return this.source.frame.metres(check.cell("the cell", cell));
  }

  /** The cells that a polygon in metres overlaps. Two corners are opposite ones of a rectangle. */
  cover(corners: readonly Point[]): Cell[] {
    return this.source.frame.cover(corners);
  }

  /** Sets one cell or a rectangle to a kind, to a plain cost, or to a wall. */
  setCells(
    area: CellLike | Rect,
    kind: KindLike,
    options: Pick<Patch, "spareWalls" | "keepSymbols"> = {},
  ): void {
    const [cell, z] = this.#locate("the area", area, EVERY_LAYER);
    const isRect = "width" in area || "height" in area;
    const rect = isRect ? check.rect("the area", area as Rect) : { ...cell, width: 1, height: 1 };
    check.options("the options", options, ["spareWalls", "keepSymbols"]);
    this.paste({ ...options, area: z < 0 ? rect : { ...rect, z }, kind: toKind(kind) });
  }

  /** Changes a window of cells or heights in one edit. */
  paste(patch: Patch): void {
    const whole = { x: 0, y: 0, width: this.width, height: this.height };
    this.#edit(native.gm_map_paste, (scratch) => [writePatch(scratch, patch, whole, this.layers)]);
  }

  /** Makes cells dearer near walls, through later edits too. A radius of 0 takes that away. */
  inflate(radius: Length, options: Inflation = {}): void {
    const keys = ["inscribed", "decay", "weight"] as const;
    const { inscribed = 0, decay, weight = 2 } = check.options("the options", options, keys);
    const { frame } = this.source;
    const unit = typeof radius === "string" ? frame.resolution : 1;
    if (decay !== undefined && !(decay >= 0)) check.refuse("decay", "0 or more", decay);
    const inflation = {
      radius: frame.cells("radius", radius),
      inscribed: frame.cells("inscribed", inscribed),
      decay: decay === undefined ? -1 : check.number("decay", decay) * unit,
      weight: check.number("weight", weight),
    };
    this.#edit(native.gm_map_inflate, (scratch) => [gmInflation.write(scratch, [inflation])]);
  }

  /** Puts a thin wall between two side-by-side cells. */
  addFence(a: CellLike, b: CellLike): void {
    this.#edit(native.gm_map_add_fence_in, (scratch) => this.#fence(scratch, a, b));
  }

  removeFence(a: CellLike, b: CellLike): void {
    this.#edit(native.gm_map_remove_fence_in, (scratch) => this.#fence(scratch, a, b));
  }

  fences(): [Cell, Cell][] {
    return this.#list(gmFence, native.gm_map_fences, native.gm_map_fence_layers, 1).map(
      ([fence, z]) => [
        inLayer(fence["a.x"], fence["a.y"], z),
        inLayer(fence["b.x"], fence["b.y"], z),
      ],
    );
  }

  /** Adds a one-way move between two positions, such as stairs or a portal. */
  addLink(from: CellLike, to: CellLike, cost: number): void {
    const [a, fromZ] = this.#locate("from", from, EVERY_LAYER);
    const [b, toZ] = this.#locate("to", to, EVERY_LAYER);
    check.number("cost", cost);
    const link = { "from.x": a.x, "from.y": a.y, "to.x": b.x, "to.y": b.y, cost };
    this.#edit(native.gm_map_add_link_in, (scratch) => [gmLink.write(scratch, [link]), fromZ, toZ]);
  }

  /** Removes every link from one cell to the other. */
  removeLinks(from: CellLike, to: CellLike): void {
    const [a, fromZ] = this.#locate("from", from, EVERY_LAYER);
    const [b, toZ] = this.#locate("to", to, EVERY_LAYER);
    this.#edit(native.gm_map_remove_links_in, (scratch) => {
      const pair = gmCell.write(scratch, [a, b]);
      return [pair, pair + gmCell.size, fromZ, toZ];
    });
  }

  links(): { from: Cell; to: Cell; cost: number }[] {
    return this.#list(gmLink, native.gm_map_links, native.gm_map_link_layers, 2).map(
      ([link, fromZ, toZ]) => ({
        from: inLayer(link["from.x"], link["from.y"], fromZ),
        to: inLayer(link["to.x"], link["to.y"], toZ),
        cost: link.cost,
      }),
    );
  }

  override free(): void {
    super.free();
    this.source.file?.free();
  }

  /** Ends the making of a map, which nobody else could free if this fails. */
  #withHeights({ heights }: ArrayOptions): this {
    try {
      if (heights !== undefined) this.paste({ heights });
      return this;
    } catch (error) {
      this.free();
      throw error;
    }
  }

  #locate(name: string, cell: CellLike, otherwise: number): [Cell, number] {
    return [check.cell(name, cell), check.layer(name, cell, this.layers, otherwise)];
  }

  #fence(scratch: Scratch, first: CellLike, second: CellLike): number[] {
    const [a, z] = this.#locate("the first cell", first, EVERY_LAYER);
    const [b, otherZ] = this.#locate("the second cell", second, EVERY_LAYER);
    if (z !== otherZ) check.refuse("the second cell", "in the first one's layer", second);
    return [gmCell.write(scratch, [a, b]), z];
  }

  /** Calls `edit` with the map, the arguments that `write` makes, and an error. */
  #edit(edit: (...args: number[]) => number, write: (scratch: Scratch) => number[]): void {
    Scratch.run((scratch) => {
      const args = write(scratch);
      call((error) => edit(this.handle.pointer, ...args, error));
    });
  }

  /** Each fence or link, with its `each` layers. */
  #list<Item>(
    struct: { size: number; readArray(at: Pointer, count: number): Item[] },
    copy: typeof native.gm_map_fences,
    copyLayers: typeof native.gm_map_fences,
    each: number,
  ): [Item, ...number[]][] {
    const map = this.handle.pointer;
    const count = copy(map, 0, 0);
    return Scratch.run((scratch) => {
      const [items, layers] = [
        scratch.allocate(count * struct.size),
        scratch.allocate(count * each * 4),
      ];
      copy(map, items, count);
      copyLayers(map, layers, count);
      return struct
        .readArray(items, count)
        .map((item, i) => [item, ...words(layers + i * each * 4, each)]);
    });
  }
}

function own(map: Pointer): Handle {
  return new Handle("map", map, native.gm_map_free);
}

function frameOf(width: number, height: number, options: ArrayOptions): Frame {
  return Frame.of(width, height, check.options("the options", options, ARRAY_KEYS));
}

function inLayer(x: number, y: number, z = EVERY_LAYER): Cell {
  return z === EVERY_LAYER ? { x, y } : { x, y, z };
}
