// Reads a map from text or from the content of a file.

import * as check from "./arguments.js";
import { make } from "./call.js";
import { GridmoveError } from "./error.js";
import { readList, readString, readWord, Scratch, utf8 } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { gmCell, gmReadOptions } from "./structs.js";
import type { Cell, ReadOptions } from "./types.js";

/** What a map's text or file said of it. */
export interface Reading {
  format: string;
  rule: string;
  notes: string[];
  starts: Cell[];
  goals: Cell[];
}

/** The caller owns `map`. */
export function readMap(
  content: string | Uint8Array | ArrayBuffer,
  options: ReadOptions,
): { map: Pointer; reading: Reading } {
  const data = toBytes(content);
  return Scratch.run((scratch) => {
    const settings = writeReadOptions(scratch, options);
    const pointer = parse(scratch, data, settings);
    try {
      return { reading: describeFile(scratch, pointer), map: native.gm_map_file_take(pointer) };
    } finally {
      native.gm_map_file_free(pointer);
    }
  });
}

function parse(scratch: Scratch, data: Uint8Array, settings: Pointer): Pointer {
  try {
    return make(scratch, (file, error) =>
      native.gm_map_file_parse(scratch.copy(data), data.length, settings, file, error),
    ).pointer;
  } catch (error) {
    if (!(error instanceof GridmoveError)) throw error;
    throw new GridmoveError(flagsAsOptions(error.message), error.status, error.line, error.column);
  }
}

/** The library's messages name the command's flags. */
function flagsAsOptions(message: string): string {
  return message
    .replace(/--legend[ =](['"])(.+?=\w+)\1/g, (...[, , text]) => `legend: ${JSON.stringify(text)}`)
    .replace(/--skip-lines (\d+)/g, "skipLines: $1")
    .replace(/--format (\w+)/g, 'format: "$1"')
    .replaceAll("--costs", "costs: true")
    .replaceAll("--skip-lines", "skipLines")
    .replace(/--(legend|format)/g, "$1");
}

function legendText(legend: ReadOptions["legend"]): string | undefined {
  if (legend === undefined || typeof legend === "string") return legend;
  if (typeof legend !== "object" || legend === null || Symbol.iterator in legend) {
    check.refuse("legend", "a string or a plain object", legend);
  }
  const entries = Object.entries(legend).map(
    ([symbol, cost]) => `${symbol}=${cost === 0 || cost === Infinity ? "wall" : cost}`,
  );
  return entries.join(",") || undefined;
}

function toBytes(content: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof content === "string") return utf8(content);
  if (content instanceof Uint8Array) return content;
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  return check.refuse("content", "a string, a Uint8Array or an ArrayBuffer", content);
}

function writeReadOptions(scratch: Scratch, options: ReadOptions): Pointer {
  check.options("the options", options, ["legend", "costs", "format", "skipLines"]);
  const { legend, format, costs = false, skipLines = -1 } = options;
  const optional = (name: string, text: string | undefined): Pointer =>
    text === undefined ? 0 : scratch.string(check.string(name, text));
  return gmReadOptions.write(scratch, [
    {
      size: gmReadOptions.size,
      legend: optional("legend", legendText(legend)),
      format: optional("format", format),
      skipLines: check.int32("skipLines", skipLines),
      costs: Number(check.boolean("costs", costs)),
    },
  ]);
}

function describeFile(scratch: Scratch, file: Pointer): Reading {
  const count = scratch.allocate(4);
  return {
    format: readString(native.gm_map_file_format(file)),
    rule: flagsAsOptions(readString(native.gm_map_file_rule(file))),
    notes: readList((index) => native.gm_map_file_note(file, index), readString).map(
      flagsAsOptions,
    ),
    starts: gmCell.readArray(native.gm_map_file_starts(file, count), readWord(count)),
    goals: gmCell.readArray(native.gm_map_file_goals(file, count), readWord(count)),
  };
}
