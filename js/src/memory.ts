// The module's memory: views of it, strings in it, and blocks that last for one call.

import { GridmoveError } from "./error.js";
import { native, type Pointer } from "./native.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let cachedBytes = new Uint8Array(native.memory.buffer);
let cachedView = new DataView(native.memory.buffer);

/** Any C call may grow the memory, which empties older views: never keep one across a call. */
export function bytes(): Uint8Array {
  if (cachedBytes.length === 0) {
    cachedBytes = new Uint8Array(native.memory.buffer);
    cachedView = new DataView(native.memory.buffer);
  }
  return cachedBytes;
}

export function view(): DataView {
  bytes();
  return cachedView;
}

export function doubles(at: Pointer, count: number): Float64Array {
  return new Float64Array(native.memory.buffer, at, count);
}

export function words(at: Pointer, count: number): Int32Array {
  return new Int32Array(native.memory.buffer, at, count);
}

/** An int32, a size_t or a pointer. */
export function readWord(at: Pointer): number {
  return view().getInt32(at, true);
}

export function readString(at: Pointer): string {
  return decoder.decode(bytes().subarray(at, bytes().indexOf(0, at)));
}

/** Collects from a C function that gives an item for each index, and then NULL. */
export function readList<T>(item: (index: number) => Pointer, read: (at: Pointer) => T): T[] {
  const list: T[] = [];
  for (let at = item(0); at !== 0; at = item(list.length)) list.push(read(at));
  return list;
}

/** The arguments and results of a C call, released together. */
export class Scratch {
  readonly #blocks: Pointer[] = [];

  static run<T>(work: (scratch: Scratch) => T): T {
    const scratch = new Scratch();
    try {
      return work(scratch);
    } finally {
      scratch.release();
    }
  }

  /** Hands the blocks over to a Scratch that lasts until it is released. */
  keep(): Scratch {
    const kept = new Scratch();
    kept.#blocks.push(...this.#blocks.splice(0));
    return kept;
  }

  release(): void {
    for (const block of this.#blocks.splice(0)) native.free(block);
  }

  allocate(size: number): Pointer {
    const block = size < 2 ** 31 ? native.malloc(Math.max(size, 1)) : 0;
    if (block === 0) throw new GridmoveError(`no memory for ${size} bytes`, "no_memory");
    this.#blocks.push(block);
    return block;
  }

  copy(data: Uint8Array): Pointer {
    const block = this.allocate(data.length);
    bytes().set(data, block);
    return block;
  }

  words(values: ArrayLike<number>): Pointer {
    const block = this.allocate(values.length * Int32Array.BYTES_PER_ELEMENT);
    words(block, values.length).set(values);
    return block;
  }

  doubles(values: ArrayLike<number>): Pointer {
    const block = this.allocate(values.length * Float64Array.BYTES_PER_ELEMENT);
    doubles(block, values.length).set(values);
    return block;
  }

  string(text: string): Pointer {
    if (text.includes("\0")) throw new GridmoveError(`${JSON.stringify(text)} holds a NUL`);
    return this.copy(encoder.encode(text + "\0"));
  }
}

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}
