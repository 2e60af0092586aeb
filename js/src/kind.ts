// Kinds of cell, to and from gm_kind.

import * as check from "./arguments.js";
import { GridmoveError } from "./error.js";
import { bytes, readString, Scratch, view } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmKind } from "./structs.js";
import type { Kind } from "./types.js";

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

/** Numbers the kinds of a map in the order in which they first occur. */
export function indexKinds(map: Pointer): { cells: Uint8Array; kinds: Kind[] } {
  const width = native.gm_map_width(map);
  const cells = new Uint8Array(width * native.gm_map_height(map));
  const kinds: Kind[] = [];
  const known: ReturnType<typeof gmKind.read>[] = [];
  Scratch.run((scratch) => {
    const at = scratch.allocate(gmKind.size);
    const memory = view(); // gm_map_cell allocates nothing
    const { symbol, cost, arrow } = gmKind.offsets;
    const isHere = (kind: (typeof known)[number]): boolean =>
      kind.symbol === memory.getInt32(at + symbol, true) &&
      kind.cost === memory.getFloat64(at + cost, true) &&
      kind.arrow === memory.getInt32(at + arrow, true);
    for (let i = 0; i < cells.length; i++) {
      native.gm_map_cell(at, map, i % width, Math.floor(i / width));
      let index = known.findIndex(isHere);
      if (index < 0) {
        if (known.length === MAX_KINDS) {
          throw new GridmoveError(`the map has over ${MAX_KINDS} kinds of cell`, "too_large");
        }
        index = known.push(gmKind.read(at)) - 1;
        kinds.push(readKind(at));
      }
      cells[i] = index;
    }
  });
  return { cells, kinds };
}
