// A query as a gm_query.

import * as check from "./arguments.js";
import { placeList, type Codec } from "./codec.js";
import { GridmoveError } from "./error.js";
import type { Scratch } from "./memory.js";
import type { Pointer } from "./native.js";
import { EVERY_LAYER, gmCell, gmPlace, gmQuery } from "./structs.js";
import type { CellLike, Place, Query } from "./types.js";
import { Units } from "./units.js";

// prettier-ignore
export const PLAIN_KEYS = [
  "from", "to", "fromCosts", "toCosts", "fromGrid", "toGrid", "via", "visit", "counters",
  "blockers", "allies", "stops", "units", "unit", "team", "friends", "enemies",
  "maxCost", "within", "metric", "sight", "tolerance", "angleTolerance", "ties", "lenient",
] as const;
export const CHECK_KEYS = [...PLAIN_KEYS, "advance"] as const;
export const FIELD_KEYS = [...PLAIN_KEYS, "workLimit"] as const;
export const PLAN_KEYS = [
  ...PLAIN_KEYS,
  "nearest",
  "keepHeading",
  "advance",
  "smooth",
  "densePath",
] as const;
export const SOLVE_KEYS = [...PLAN_KEYS, "workLimit"] as const;

/** The values of the C enums, in order. */
const CONTACTS = ["block", "pass", "stop"];
const METRICS = ["manhattan", "chebyshev", "euclid", "hex"];
const TIES = ["runs", "line"];
const NO_UNIT = -1;

type List = [items: Pointer, count: number, layers: Pointer];

export function writeQuery(scratch: Scratch, codec: Codec, query: Query): Pointer {
  const { frame, layers } = codec;

  function layersOf(name: string, list: readonly Place[], otherwise: number): Pointer {
    return layers > 1 ? scratch.words(list.map((item) => codec.layer(name, item, otherwise))) : 0;
  }

  function places(key: "from" | "to" | "via" | "visit"): List {
    const list = placeList(query[key]);
    if (list.length === 0) return [0, 0, 0];
    const items = gmPlace.write(
      scratch,
      list.map((place) => codec.place(key, place)),
    );
    return [items, list.length, layersOf(key, list, key === "from" ? 0 : EVERY_LAYER)];
  }

  function cells(key: "blockers" | "allies" | "stops"): List {
    const list = check.list<CellLike>(key, query[key] ?? []);
    if (list.length === 0) return [0, 0, 0];
    const items = gmCell.write(
      scratch,
      list.map((cell) => check.cell(`a cell of ${key}`, cell)),
    );
    return [items, list.length, layersOf(key, list as Place[], EVERY_LAYER)];
  }

  function costs(key: `${"from" | "to"}${"Costs" | "Grid"}`, count: number, each: string): Pointer {
    const given = query[key];
    if (given === undefined) return 0;
    if (given?.length !== count) check.refuse(key, `${count} numbers, one for each ${each}`, given);
    return scratch.doubles(check.numbers(key, given));
  }

  const flag = (key: keyof Query): boolean => check.boolean(key, query[key] ?? false);
  const { maxCost = Infinity, advance, units, unit } = query;
  if (!(check.number("maxCost", maxCost) >= 0)) check.refuse("maxCost", "0 or more", maxCost);
  if (!(check.number("advance", advance ?? 0) >= 0)) check.refuse("advance", "0 or more", advance);
  if (
    (units ?? unit ?? query.team ?? query.friends ?? query.enemies) !== undefined &&
    !(units instanceof Units)
  ) {
    check.refuse("units", "a Units", units);
  }
  const [starts, start_count, start_layers] = places("from");
  const [goals, goal_count, goal_layers] = places("to");
  const [via, via_count, via_layers] = places("via");
  const [visits, visit_count, visit_layers] = places("visit");
  const [blockers, blocker_count, blocker_layers] = cells("blockers");
  const [allies, ally_count, ally_layers] = cells("allies");
  const [stops, stop_count, stop_layers] = cells("stops");
  const area = frame.width * frame.height * layers;
  // prettier-ignore
  return gmQuery.write(scratch, [{
    starts, start_count, start_layers, goals, goal_count, goal_layers,
    via, via_count, via_layers, visits, visit_count, visit_layers,
    blockers, blocker_count, blocker_layers, allies, ally_count, ally_layers,
    stops, stop_count, stop_layers,
    start_costs: costs("fromCosts", start_count, "start"),
    goal_costs: costs("toCosts", goal_count, "goal"),
    start_grid: costs("fromGrid", area, "cell"),
    goal_grid: costs("toGrid", area, "cell"),
    counters: codec.writeCounters(scratch, query.counters ?? startingCounters(codec, query)),
    max_cost: maxCost === Infinity ? -1 : maxCost,
    within: check.int32("within", query.within ?? 0),
    work_limit: check.count("workLimit", query.workLimit ?? 0),
    unit: unit === undefined ? NO_UNIT : check.int32("unit", check.count("unit", unit)),
    team: check.int32("team", query.team ?? 0),
    friends: check.choice("friends", query.friends ?? "pass", CONTACTS),
    enemies: check.choice("enemies", query.enemies ?? "block", CONTACTS),
    advance: advance ?? -1,
    tolerance: frame.cells("tolerance", query.tolerance ?? 0),
    angle_tolerance: check.number("angleTolerance", query.angleTolerance ?? 0),
    metric: check.choice("metric", query.metric ?? "manhattan", METRICS),
    ties: check.choice("ties", query.ties ?? "runs", TIES),
    nearest: flag("nearest"),
    sight: flag("sight"),
    keep_heading: flag("keepHeading"),
    lenient: flag("lenient"),
    units: units?.handle.pointer,
  }]);
}

function startingCounters(codec: Codec, { from }: Query): Query["counters"] {
  if (codec.piece.counters.length === 0) return undefined;
  const [first, ...others] = placeList(from).map((place) => codec.countersOf(place));
  if (others.some((values) => JSON.stringify(values) !== JSON.stringify(first))) {
    throw new GridmoveError("the starts have different counters, and a query has one set of them");
  }
  return first;
}
