// Turns the C convention of a status and a gm_error into results and exceptions.

import { GridmoveError, type ErrorStatus } from "./error.js";
import { readString, readWord, type Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { ERROR_MESSAGE_BYTES, gmErrorHead } from "./structs.js";
import type { Status } from "./types.js";

// C never calls back, so one gm_error serves every call.
const error = native.malloc(gmErrorHead.size + ERROR_MESSAGE_BYTES);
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
  const { line, column } = gmErrorHead.read(error);
  const message = readString(error + gmErrorHead.size);
  throw new GridmoveError(message, statusName(status) as ErrorStatus, line, column);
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
