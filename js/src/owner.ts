/// <reference lib="esnext.disposable" preserve="true" />

import { GridmoveError } from "./error.js";
import { Handle } from "./handle.js";

/** An object with memory in WebAssembly. If it is not freed, the garbage collector frees it. */
export abstract class Owner {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  protected constructor(handle: Handle) {
    if (!(handle instanceof Handle)) {
      throw new GridmoveError(`a ${new.target.name} is not made with new`);
    }
    this.handle = handle;
  }

  /** Releases the memory now, or when the last planner or field that uses it is freed. */
  free(): void {
    this.handle.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
