// Translates places and states between JavaScript and C, which knows poses and counters by number.

import * as check from "./arguments.js";
import { make } from "./call.js";
import type { Frame } from "./frame.js";
import type { Handle } from "./handle.js";
import { readString, readWord, Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import type { Piece } from "./piece.js";
import { gmState } from "./structs.js";
import type { CellLike, Place, Places, State } from "./types.js";

export const BARE = -1;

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
    const isDegrees =
      pose !== undefined && !this.#poses.has(pose) && /^-?\d+(\.\d+)?deg$/.test(pose);
    const hasAngles = this.piece.poses[0]?.angle !== null;
    const own = !isTuple && pose === undefined && hasAngles ? place.yaw : undefined;
    const yaw = isDegrees ? (parseFloat(pose) * Math.PI) / 180 : own;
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

export function placeList(places: Places | undefined): Place[] {
  if (places === undefined) return [];
  const isList = Array.isArray(places) && (places.length === 0 || typeof places[0] === "object");
  return isList ? Array.from(places as Place[]) : [places as Place];
}
