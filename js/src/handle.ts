// The lifetime of C objects.
//
// Invariant: an object is released once, after its handle is freed or collected and after every
// object that borrows it. So no order of free() calls or finalizers leaves a dangling pointer.

import { GridmoveError } from "./error.js";
import { isInProgress } from "./host/imports.js";
import type { Pointer } from "./native.js";

class Resource {
  #users = 1;

  constructor(
    readonly pointer: Pointer,
    readonly destroy: (pointer: Pointer) => void,
    readonly borrowed: readonly Resource[],
  ) {
    for (const lender of borrowed) lender.#users++;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.destroy(this.pointer);
    for (const lender of this.borrowed) lender.release();
  }
}

const forgotten = new FinalizationRegistry<Resource>((resource) => resource.release());

/** A share in a C object. */
export class Handle {
  #resource: Resource | null;

  constructor(
    readonly noun: string,
    pointer: Pointer,
    destroy: (pointer: Pointer) => void,
    borrowed: readonly Handle[] = [],
  ) {
    this.#resource = new Resource(
      pointer,
      destroy,
      borrowed.map((lender) => lender.#live()),
    );
    forgotten.register(this, this.#resource, this);
  }

  /** Read this after the caller's arguments, whose getters could free the object. */
  get pointer(): Pointer {
    return this.#live().pointer;
  }

  /** A second share, which keeps the object alive when this one is freed. */
  share(): Handle {
    return new Handle(this.noun, this.pointer, () => undefined, [this]);
  }

  free(): void {
    if (isInProgress()) this.#live();
    forgotten.unregister(this);
    this.#resource?.release();
    this.#resource = null;
  }

  #live(): Resource {
    if (isInProgress()) throw new GridmoveError(`a ${this.noun} cannot be used from \`progress\``);
    if (!this.#resource) throw new GridmoveError(`this ${this.noun} has been freed`);
    return this.#resource;
  }
}
