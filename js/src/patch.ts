// A window of new cells or heights, as a gm_patch.

import * as check from "./arguments.js";
import { GridmoveError } from "./error.js";
import { toKind, writeCells, writeCostmap, writeKinds } from "./kind.js";
import type { Scratch } from "./memory.js";
import type { Pointer } from "./native.js";
import { areaFields, EVERY_LAYER, gmPatch } from "./structs.js";
import type { Kinds, Patch, Rect } from "./types.js";

const SOURCES = ["kind", "cells", "costs", "costmap"] as const;
const KEYS = [...SOURCES, "area", "mask", "kinds", "unknown", "heights"] as const;

export function writePatch(scratch: Scratch, patch: Patch, whole: Rect, layers: number): Pointer {
  check.options("the patch", patch, [...KEYS, "spareWalls", "keepSymbols"]);
  const { area = whole, mask, kind, cells, kinds, costs, costmap, heights } = patch;
  const rect = check.rect("area", area);
  const given = SOURCES.filter((key) => patch[key] !== undefined);
  if (given.length > 1 || (given.length === 0 && !heights)) {
    throw new GridmoveError(`a patch needs heights, or just one of ${SOURCES.join(", ")}`);
  }
  for (const [name, values] of Object.entries({ mask, cells, costs, costmap, heights })) {
    if (values !== undefined) check.grid(name, values, rect.width, rect.height);
  }
  return gmPatch.write(scratch, [
    {
      ...areaFields(rect),
      ...(kind !== undefined && { kinds: writeKinds(scratch, [toKind(kind)]), kind_count: 1 }),
      ...(cells && writeCells(scratch, cells, kinds as Kinds)),
      ...(costmap && writeCostmap(scratch, costmap, patch.unknown)),
      layer: check.layer("area", area, layers, EVERY_LAYER),
      mask: mask && scratch.copy(check.flags("mask", mask)),
      costs: costs && scratch.doubles(check.numbers("costs", costs)),
      heights: heights && scratch.doubles(check.numbers("heights", heights)),
      spare_walls: check.boolean("spareWalls", patch.spareWalls ?? false),
      keep_symbols: check.boolean("keepSymbols", patch.keepSymbols ?? false),
    },
  ]);
}
