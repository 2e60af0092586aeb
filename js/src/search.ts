import type { Codec } from "./codec.js";
import { GridmoveError } from "./error.js";
import { Field } from "./field.js";
import type { Handle } from "./handle.js";
import { Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { answer, type Extras } from "./plan.js";
import type { Answer } from "./types.js";

/**
 * A search that goes on over many calls, while the map and the units change and its planner answers
 * others. It frees itself when it ends.
 */
export class Search extends Owner {
  readonly #codec: Codec;
  readonly #extras: Extras;
  #hasEnded = false;

  /** @internal The handle keeps alive what `extras` points to. */
  constructor(handle: Handle, codec: Codec, extras: Extras) {
    super(handle);
    this.#codec = codec;
    this.#extras = extras;
  }

  /** Does the query's `workLimit` of work toward a plan. Repeat it while the status is "paused". */
  solve(): Answer {
    return this.#step((scratch, search) =>
      answer(
        scratch,
        this.#codec,
        (...out) => native.gm_search_solve(search, ...out),
        this.#extras,
      ),
    );
  }

  /** The same toward a field. It is null while the search is paused. */
  field(): Field | null {
    const field = this.#step((scratch, search) =>
      Field.made(scratch, this.#codec, this.#extras.query, (...out) =>
        native.gm_search_field(search, ...out),
      ),
    );
    if (field.status !== "paused") return field;
    field.free();
    return null;
  }

  override free(): void {
    super.free();
    this.#codec.share.free();
  }

  #step<T extends { status: string }>(work: (scratch: Scratch, search: Pointer) => T): T {
    if (this.#hasEnded) throw new GridmoveError("this search has ended");
    const search = this.handle.pointer;
    let result: T | undefined;
    try {
      return (result = Scratch.run((scratch) => work(scratch, search)));
    } finally {
      this.#hasEnded = result?.status !== "paused";
      if (this.#hasEnded) this.free();
    }
  }
}
