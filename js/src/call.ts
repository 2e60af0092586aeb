// Turns the C convention of a status and a gm_error into results and exceptions.

import { GridmoveError, type ErrorStatus } from "./error.js";
import { readString, readWord, type Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmError } from "./structs.js";
import type { Status } from "./types.js";

// C fills this as a call ends, so one serves every call, even those made from a callback.
const error = native.malloc(gmError.size);
const statusNames = new Map<number, string>();

function statusName(status: number): string {
  const name = statusNames.get(status) ?? readString(native.gm_status_name(status));
  statusNames.set(status, name);
  return name;
}

/** Throws if the call fails; otherwise returns its status. */
export function call(body: (error: Pointer) => number): Status {
  const status = body(error);
  if (status >= 0) return statusName(status) as Status;
  const [line, column] = [gmError.offsets.line, gmError.offsets.column].map((offset) =>
    readWord(error + offset),
  );
  throw new GridmoveError(lastMessage(), statusName(status) as ErrorStatus, line, column);
}

/** Why the last call gave a status other than "found". */
export function lastMessage(): string {
  return readString(error + gmError.offsets.message);
}

/** The same for a call that makes an object, which is NULL with some statuses. */
export function make(
  scratch: Scratch,
  body: (result: Pointer, error: Pointer) => number,
): { status: Status; pointer: Pointer } {
  const result = scratch.allocate(4);
  const status = call((error) => body(result, error));
  return { status, pointer: readWord(result) };
}

/**
 * For a call that writes as many items as there is room for, and says how many there are. It is
 * repeated if `capacity` was too small, after `discard` has released what it wrote.
 */
export function collect(
  scratch: Scratch,
  itemSize: number,
  capacity: number,
  body: (items: Pointer, capacity: number, count: Pointer, error: Pointer) => number,
  discard: (items: Pointer, count: number) => void = () => undefined,
): { status: Status; items: Pointer; count: number } {
  const [items, counted] = [scratch.allocate(capacity * itemSize), scratch.words([0])];
  const status = call((error) => body(items, capacity, counted, error));
  const count = readWord(counted) >>> 0;
  if (count <= capacity) return { status, items, count };
  discard(items, capacity);
  return collect(scratch, itemSize, count, body, discard);
}
