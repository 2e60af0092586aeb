// The structs of the public headers, as wasm32 lays them out. wasm/layout.c pins their sizes.

import { bytes, view, type Scratch } from "./memory.js";
import type { Pointer } from "./native.js";

/** A word is an int32, an enum, a size_t or a pointer. */
type Scalar = "bool" | "word" | "uint64" | "double";

const SCALAR_SIZES = { bool: 1, word: 4, uint64: 8, double: 8 };

function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

class Struct<Name extends string> {
  readonly size: number;
  readonly offsets = {} as Record<Name, number>;
  readonly #fields: [Name, Scalar][];

  constructor(fields: Record<Name, Scalar>) {
    this.#fields = Object.entries(fields) as [Name, Scalar][];
    let end = 0;
    let alignment = 1;
    for (const [name, scalar] of this.#fields) {
      const size = SCALAR_SIZES[scalar];
      this.offsets[name] = alignUp(end, size);
      end = this.offsets[name] + size;
      alignment = Math.max(alignment, size);
    }
    this.size = alignUp(end, alignment);
  }

  /** Makes an array of these structs. A field that is left out is 0. */
  write(scratch: Scratch, items: readonly Partial<Record<Name, number>>[]): Pointer {
    const block = scratch.allocate(items.length * this.size);
    bytes().fill(0, block, block + items.length * this.size);
    const memory = view();
    items.forEach((item, index) => {
      for (const [name, scalar] of this.#fields) {
        const at = block + index * this.size + this.offsets[name];
        const value = item[name];
        if (value === undefined) continue;
        if (scalar === "word") memory.setInt32(at, value, true);
        else if (scalar === "double") memory.setFloat64(at, value, true);
        else if (scalar === "bool") memory.setUint8(at, value);
        else memory.setBigUint64(at, BigInt(value), true);
      }
    });
    return block;
  }

  /** A uint64 past 2^53 is rounded. */
  read(at: Pointer): Record<Name, number> {
    const memory = view();
    const item = {} as Record<Name, number>;
    for (const [name, scalar] of this.#fields) {
      const field = at + this.offsets[name];
      if (scalar === "word") item[name] = memory.getInt32(field, true);
      else if (scalar === "double") item[name] = memory.getFloat64(field, true);
      else if (scalar === "bool") item[name] = memory.getUint8(field);
      else item[name] = Number(memory.getBigUint64(field, true));
    }
    return item;
  }

  readArray(at: Pointer, count: number): Record<Name, number>[] {
    return Array.from({ length: count }, (_, index) => this.read(at + index * this.size));
  }
}

const word = "word";

export const gmCell = new Struct({ x: word, y: word });
export const gmPlace = new Struct({ x: word, y: word, pose: word });
export const gmRect = new Struct({ x: word, y: word, width: word, height: word });
export const gmKind = new Struct({ symbol: word, cost: "double", arrow: word });
export const gmLink = new Struct({ fromX: word, fromY: word, x: word, y: word, cost: "double" });
export const gmCount = new Struct({ kind: word, plans: "uint64" });

/** Its message follows these fields. */
export const gmErrorHead = new Struct({ status: word, line: word, column: word });
export const ERROR_MESSAGE_BYTES = 1024;

export const gmPose = new Struct({
  size: word,
  name: word,
  cells: word,
  cellCount: word,
  facing: word,
  anchored: "bool",
});

export const gmPlanMove = new Struct({
  name: word,
  x: word,
  y: word,
  pose: word,
  move: word,
  cost: "double",
});

export const gmQuery = new Struct({
  size: word,
  starts: word,
  startCount: word,
  goals: word,
  goalCount: word,
  blockers: word,
  blockerCount: word,
  allies: word,
  allyCount: word,
  stops: word,
  stopCount: word,
  maxCost: "double",
  within: word,
  nearest: "bool",
  workLimit: "uint64",
  cancel: word,
  cancelContext: word,
});

export const gmReadOptions = new Struct({
  size: word,
  allocator: word,
  legend: word,
  wallLayer: word,
  wallProperty: word,
  level: word,
  format: word,
  folder: word,
  resolution: "double",
  skipLines: word,
  unknown: word,
  costs: "bool",
});
