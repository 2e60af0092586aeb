import * as check from "./arguments.js";
import { call, make } from "./call.js";
import { BARE, Codec } from "./codec.js";
import { GridmoveError } from "./error.js";
import type { Frame } from "./frame.js";
import { Handle } from "./handle.js";
import { GridMap } from "./map.js";
import { Scratch } from "./memory.js";
import { native } from "./native.js";
import { Owner } from "./owner.js";
import { Piece } from "./piece.js";
import { gmUnit } from "./structs.js";
import type { CellLike, Place } from "./types.js";

export interface UnitOptions {
  /** Gives its footprint. The default is one cell. */
  piece?: Piece;
  /** The default is 0. */
  team?: number;
  /** The cells this near its own, as |dx| + |dy|, are stops to its enemies. */
  control?: number;
}

type Roster = Map<number, { place: Place; options: UnitOptions }>;

const rosters = new WeakMap<Units, Roster>();

/** Who stands where, from one query to the next. */
export class Units extends Owner {
  readonly #frame: Frame;
  readonly #layers: number;
  readonly #known: Roster = new Map();

  /** An empty set, for maps of this one's size. */
  constructor(map: GridMap) {
    if (!(map instanceof GridMap)) check.refuse("map", "a GridMap", map);
    const { pointer } = Scratch.run((scratch) =>
      make(scratch, (...out) => native.gm_units_new(map.handle.pointer, 0, ...out)),
    );
    super(new Handle("set of units", pointer, native.gm_units_free));
    this.#frame = map.source.frame;
    this.#layers = map.layers;
    rosters.set(this, this.#known);
  }

  /** Adds a unit, or moves the one with that id. An option that is left out stays as it was. */
  put(id: number, place: Place, options: UnitOptions = {}): void {
    check.options("the options", options, ["piece", "team", "control"]);
    const all = { ...this.#known.get(check.int32("id", id))?.options, ...options };
    const { piece, team = 0, control = 0 } = all;
    if (piece !== undefined && !(piece instanceof Piece)) check.refuse("piece", "a Piece", piece);
    const codec = piece && new Codec(piece.handle, piece, this.#frame, this.#layers);
    const cell = place as CellLike;
    const { x, y, pose } = codec?.place("the place", place) ?? {
      ...check.cell("the place", cell),
      pose: BARE,
    };
    const layer = check.layer("the place", cell, this.#layers, 0);
    const unit = {
      ...{ "place.x": x, "place.y": y, "place.pose": pose, layer },
      team: check.int32("team", team),
      control: check.int32("control", control),
      piece: piece?.handle.pointer,
    };
    Scratch.run((scratch) => {
      const at = gmUnit.write(scratch, [unit]);
      call((error) => native.gm_units_put(this.handle.pointer, id, at, error));
    });
    // A copy, since the caller may go on to change its own object.
    const counters = "length" in place ? undefined : place.counters;
    const name = "length" in place ? place.find((part) => typeof part === "string") : place.pose;
    const copy = {
      x,
      y,
      z: layer,
      pose: codec?.poseName(pose) ?? name,
      counters: counters && { ...counters },
    };
    this.#known.set(id, { place: copy, options: all });
  }

  remove(id: number): void {
    check.int32("id", id);
    call((error) => native.gm_units_remove(this.handle.pointer, id, error));
    this.#known.delete(id);
  }

  /** The least id of the units that cover a cell, or null. */
  at(cell: CellLike): number | null {
    const { x, y } = check.cell("the cell", cell);
    const z = check.layer("the cell", cell, this.#layers, 0);
    const id = native.gm_units_at(this.handle.pointer, x, y, z);
    return id < 0 ? null : id;
  }
}

/** @internal Where a unit was last put. */
export function placeOf(units: Units, id: number): Place {
  const unit = rosters.get(units)?.get(id);
  if (!unit) throw new GridmoveError(`there is no unit ${check.int32("unit", id)}`);
  return unit.place;
}
