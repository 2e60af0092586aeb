export type ErrorStatus = "bad_input" | "too_large" | "no_memory";

/** What every call throws. Having no plan is an answer, and throws nothing. */
export class GridmoveError extends Error {
  override name = "GridmoveError";

  constructor(
    message: string,
    readonly status: ErrorStatus = "bad_input",
    /** In the text that was being read, from 1; 0 where there is none. */
    readonly line = 0,
    readonly column = 0,
  ) {
    super(message);
  }
}
