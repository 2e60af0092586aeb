// Translates places and states between JavaScript and C, which knows poses and counters by number.

import * as check from "./arguments.js";
import { make } from "./call.js";
import { GridmoveError } from "./error.js";
import type { Frame } from "./frame.js";
import type { Handle } from "./handle.js";
import { readString, readWord, Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import type { Piece } from "./piece.js";
import type { NamedPlace } from "./reading.js";
import { gmState } from "./structs.js";
import type { CellLike, Place, Places, Query, State } from "./types.js";

export const BARE = -1;

const ANGLE = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(deg|rad)$/;
/** More is surely meant as degrees. */
const MOST_YAW = 4 * Math.PI;

type Values = Readonly<Record<string, number>>;

export class Codec {
  readonly #names = new Map<Pointer, string>();
  readonly #poses: ReadonlyMap<string, number>;

  /** `piece` may be freed; the codec owns `share`, which keeps its C object. */
  constructor(
    readonly share: Handle,
    readonly piece: Piece,
    readonly frame: Frame,
    readonly layers: number,
  ) {
    this.#poses = new Map(piece.poses.map(({ name }, index) => [name, index]));
  }

  /** Another, with a share of its own. */
  copy(): Codec {
    return new Codec(this.share.share(), this.piece, this.frame, this.layers);
  }

  /** Whether a state is more than a placement. */
  get hasStates(): boolean {
    return this.layers > 1 || this.piece.counters.length > 0;
  }

  pose(name: string | undefined): number {
    if (name === undefined) return BARE;
    // The library knows "any", and words the error for the rest.
    return (
      this.#poses.get(check.string("a pose", name)) ?? this.#find(native.gm_piece_find_pose, name)
    );
  }

  poseName(index: number): string {
    return this.piece.poses[index]?.name as string;
  }

  place(name: string, place: Place): { x: number; y: number; pose: number } {
    const { x, y } = check.cell(name, place as CellLike);
    const isTuple = "length" in place;
    const z = isTuple && typeof place[2] === "number" ? place[2] : undefined;
    if (z && this.layers === 1) check.refuse(`z of ${name}`, "0 on a map of one layer", z);
    const pose = (isTuple ? place[z === undefined ? 2 : 3] : place.pose) as string | undefined;
    const unit = pose === undefined || this.#poses.has(pose) ? undefined : ANGLE.exec(pose)?.[1];
    const hasAngles = this.piece.poses[0]?.angle !== null;
    const own = !isTuple && pose === undefined && hasAngles ? place.yaw : undefined;
    if (own !== undefined && Math.abs(own) > MOST_YAW)
      check.refuse(`yaw of ${name}`, "radians", own);
    const yaw = unit ? parseFloat(pose as string) * (unit === "deg" ? Math.PI / 180 : 1) : own;
    if (yaw === undefined) return { x, y, pose: this.pose(pose) };
    const angle = this.frame.angle(check.number(`yaw of ${name}`, yaw));
    const { pointer: nearest } = Scratch.run((scratch) =>
      make(scratch, (...out) => native.gm_piece_find_heading(this.share.pointer, angle, ...out)),
    );
    return { x, y, pose: nearest };
  }

  layer(name: string, place: Place, otherwise: number): number {
    return check.layer(name, place as CellLike, this.layers, otherwise);
  }

  /** The counters that a place brings, as a state or a move of an earlier plan does. */
  countersOf(place: Place): Values | undefined {
    return "length" in place || this.piece.counters.length === 0 ? undefined : place.counters;
  }

  /** NULL for none. A counter that is left out has its starting value. */
  writeCounters(scratch: Scratch, given: Values | undefined): Pointer {
    if (given === undefined) return 0;
    if (given?.constructor !== Object) check.refuse("counters", "a plain object", given);
    const values = this.piece.counters.map(({ start }) => start);
    for (const [name, value] of Object.entries(given)) {
      values[this.#find(native.gm_piece_find_counter, name)] = check.int32(name, value);
    }
    return values.length > 0 ? scratch.words(values) : 0;
  }

  writeStates(scratch: Scratch, name: string, places: readonly Place[]): Pointer {
    const states = places.map((place) => {
      const { x, y, pose } = this.place(name, place);
      const counters = this.writeCounters(scratch, this.countersOf(place));
      const layer = this.layer(name, place, 0);
      return { "place.x": x, "place.y": y, "place.pose": pose, layer, counters };
    });
    return gmState.write(scratch, states);
  }

  readState(at: Pointer): State {
    const { "place.x": x, "place.y": y, "place.pose": pose, layer, counters } = gmState.read(at);
    const state: State = { x, y, ...(this.layers > 1 && { z: layer }), pose: this.poseName(pose) };
    if (this.piece.counters.length === 0) return state;
    const values = this.piece.counters.map(({ name }, i) => [name, readWord(counters + 4 * i)]);
    return { ...state, counters: Object.fromEntries(values) as Record<string, number> };
  }

  /** A string that lasts as long as the piece. */
  name(at: Pointer): string {
    let name = this.#names.get(at);
    if (name === undefined) this.#names.set(at, (name = readString(at)));
    return name;
  }

  #find(find: typeof native.gm_piece_find_pose, name: string): number {
    return Scratch.run((scratch) =>
      make(scratch, (...out) => find(this.share.pointer, scratch.string(name), ...out)),
    ).pointer;
  }
}

/** The query, with the places that it gives by name looked up among the map's. */
export function spellOut<T extends Query>(query: T, known: readonly NamedPlace[]): T {
  function named(name: string): NamedPlace[] {
    const found = known.filter((place) => place.name === name);
    if (found.length > 0) return found;
    const names = [...new Set(known.map((place) => JSON.stringify(place.name)))].slice(0, 20);
    const advice = names.length > 0 ? `it has ${names.join(", ")}` : "a place is [x, y]";
    throw new GridmoveError(`the map has no place named ${JSON.stringify(name)}: ${advice}`);
  }
  function only(name: string): Place {
    const [first, ...others] = named(name);
    if (others.length === 0) return first as Place;
    throw new GridmoveError(
      `${1 + others.length} places are named ${JSON.stringify(name)}: choose from map.places`,
    );
  }
  let whole = query;
  for (const key of ["from", "to", "via", "visit"] as const) {
    const given: unknown = query[key];
    if (typeof given === "string") {
      whole = { ...whole, [key]: key === "via" ? only(given) : named(given) };
    } else if (Array.isArray(given) && typeof given[0] !== "number" && given.some(isName)) {
      whole = { ...whole, [key]: given.map((item: Place) => (isName(item) ? only(item) : item)) };
    }
  }
  return whole;
}

function isName(place: unknown): place is string {
  return typeof place === "string";
}

/** Any names have been spelt out by now. */
export function placeList(places: Places | undefined): Place[] {
  if (places === undefined) return [];
  const isList = Array.isArray(places) && (places.length === 0 || typeof places[0] === "object");
  return isList ? Array.from(places as Place[]) : [places as Place];
}
