// Kinds of cell, to and from gm_kind.

import * as check from "./arguments.js";
import { GridmoveError } from "./error.js";
import { bytes, readString, Scratch, view } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmKind } from "./structs.js";
import type { Kind, Kinds } from "./types.js";

const MAX_KINDS = 256;

export function writeKinds(scratch: Scratch, kinds: readonly Kind[]): Pointer {
  const fields = kinds.map((kind) => {
    const { cost, symbol = "", arrow } = check.options("a kind", kind, ["cost", "symbol", "arrow"]);
    const direction = check.DIRECTIONS.indexOf(arrow);
    if (direction < 0) check.refuse("arrow", "north, east, south or west", arrow);
    return {
      symbol: scratch.string(check.string("symbol", symbol)),
      cost: check.number("cost", cost),
      arrow: direction,
    };
  });
  return gmKind.write(scratch, fields);
}

export function readKind(at: Pointer): Kind {
  const { symbol, cost, arrow } = gmKind.read(at);
  const kind: Kind = { cost };
  if (bytes()[symbol] !== 0) kind.symbol = readString(symbol);
  if (arrow !== 0) kind.arrow = check.DIRECTIONS[arrow] as Kind["arrow"];
  return kind;
}

export function toKind(kind: Kind | number | "wall"): Kind {
  if (kind === "wall") return { cost: 0, symbol: "#" };
  if (typeof kind === "number") return { cost: kind };
  const isObject = typeof kind === "object" && kind !== null;
  return isObject ? kind : check.refuse("a kind", 'a cost, "wall" or {cost}', kind);
}

/** Ids of any size become bytes: equal kinds share one, and only those that occur are asked for. */
export function writeCells(
  scratch: Scratch,
  ids: ArrayLike<number>,
  kinds: Kinds,
): { cells: Pointer; kinds: Pointer; kind_count: number } {
  if (typeof kinds !== "function" && (typeof kinds !== "object" || kinds === null)) {
    check.refuse("kinds", "an array, an object or a function", kinds);
  }
  const table: Kind[] = [];
  const byKey = new Map<string, number>();
  const byId = new Map<number, number>();

  function indexOf(id: number): number {
    const given = typeof kinds === "function" ? kinds(id) : kinds[check.number("each cell", id)];
    if (given === undefined) throw new GridmoveError(`a cell is ${id}, which has no kind`);
    const kind = toKind(given);
    const key = JSON.stringify(kind);
    if (!byKey.has(key)) byKey.set(key, table.push(kind) - 1);
    if (table.length > MAX_KINDS) throw tooManyKinds();
    byId.set(id, byKey.get(key) as number);
    return byKey.get(key) as number;
  }

  const cells = new Uint8Array(ids.length);
  for (let i = 0, last = NaN, index = 0; i < cells.length; i++) {
    if (ids[i] !== last) index = byId.get((last = ids[i] as number)) ?? indexOf(last);
    cells[i] = index;
  }
  const written = writeKinds(scratch, table);
  return { cells: scratch.copy(cells), kinds: written, kind_count: table.length };
}

/** What `writeCells` gives, for the bytes of a Nav2 costmap. */
export function writeCostmap(
  scratch: Scratch,
  costmap: Uint8Array,
  unknown: "wall" | "free" = "wall",
): ReturnType<typeof writeCells> {
  if (!(costmap instanceof Uint8Array)) check.refuse("costmap", "a Uint8Array", costmap);
  const kinds = scratch.allocate(MAX_KINDS * gmKind.size);
  native.gm_costmap_kinds(check.choice("unknown", unknown, ["wall", "free"]), kinds);
  return { cells: scratch.copy(costmap), kinds, kind_count: MAX_KINDS };
}

function tooManyKinds(): GridmoveError {
  return new GridmoveError(`the map has over ${MAX_KINDS} kinds of cell`, "too_large");
}

/** Numbers the kinds of a map in the order in which they first occur. */
export function indexKinds(map: Pointer): { cells: Uint8Array; kinds: Kind[] } {
  const [width, height] = [native.gm_map_width(map), native.gm_map_height(map)];
  const cells = new Uint8Array(width * height * native.gm_map_layers(map));
  const kinds: Kind[] = [];
  const known: ReturnType<typeof gmKind.read>[] = [];
  Scratch.run((scratch) => {
    const at = scratch.allocate(gmKind.size);
    const memory = view(); // gm_map_cell_in allocates nothing
    const { symbol, cost, arrow } = gmKind.offsets;
    const isHere = (kind: (typeof known)[number]): boolean =>
      kind.symbol === memory.getInt32(at + symbol, true) &&
      kind.cost === memory.getFloat64(at + cost, true) &&
      kind.arrow === memory.getInt32(at + arrow, true);
    for (let i = 0; i < cells.length; i++) {
      const row = Math.floor(i / width);
      native.gm_map_cell_in(at, map, i % width, row % height, Math.floor(row / height));
      let index = known.findIndex(isHere);
      if (index < 0) {
        if (known.length === MAX_KINDS) throw tooManyKinds();
        index = known.push(gmKind.read(at)) - 1;
        kinds.push(readKind(at));
      }
      cells[i] = index;
    }
  });
  return { cells, kinds };
}
