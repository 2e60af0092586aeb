// Checks what callers pass. WebAssembly would quietly turn 1.5, "7" or undefined into an integer.

import { GridmoveError } from "./error.js";
import type { Cell, CellLike, Direction, Rect } from "./types.js";

/** gm_direction, by value. */
export const DIRECTIONS: readonly (Direction | undefined)[] = [
  undefined,
  "north",
  "northeast",
  "east",
  "southeast",
  "south",
  "southwest",
  "west",
  "northwest",
];

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (ArrayBuffer.isView(value)) return `a typed array (${value.constructor.name})`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new GridmoveError(`${name} must be ${expected}, not ${describe(value)}`);
}

export function int32(name: string, value: unknown): number {
  if (typeof value === "number" && (value | 0) === value) return value;
  return refuse(name, Number.isInteger(value) ? "within 32 bits" : "a whole number", value);
}

export function number(name: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function string(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function boolean(name: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

/** A copy without holes. */
export function list<T>(name: string, value: readonly T[]): T[] {
  return Array.isArray(value) ? Array.from<T>(value) : refuse(name, "an array", value);
}

/** Refuses an unknown key, since a misspelt option would otherwise change the answer silently. */
export function options<T extends object>(
  name: string,
  value: T,
  keys: readonly (keyof T & string)[],
): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    refuse(name, "an object", value);
  }
  for (const key of Object.keys(value)) {
    if (!(keys as readonly string[]).includes(key)) {
      throw new GridmoveError(
        `unknown key ${describe(key)} in ${name}; expected ${keys.join(", ")}`,
      );
    }
  }
  return value;
}

export function count(name: string, value: unknown): number {
  if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
  return refuse(name, "a whole number, 0 or more", value);
}

/** The index of a word among those allowed, which is its value in a C enum. */
export function choice(name: string, value: unknown, allowed: readonly string[]): number {
  const index = allowed.indexOf(value as string);
  return index >= 0 ? index : refuse(name, `one of "${allowed.join('", "')}"`, value);
}

export function cell(name: string, value: CellLike): Cell {
  if (typeof value !== "object" || value === null) refuse(name, "{x, y} or [x, y]", value);
  const [x, y] = "length" in value ? value : [value.x, value.y];
  return { x: int32(`x of ${name}`, x), y: int32(`y of ${name}`, y) };
}

/**
 * The layer of a cell that has been checked, or `otherwise`. On a map of one layer `z` is not read,
 * since a game's own objects often have one.
 */
export function layer(name: string, value: CellLike, layers: number, otherwise: number): number {
  const z = "length" in value ? value[2] : value.z;
  if (layers === 1 || z === undefined || ("length" in value && typeof z === "string"))
    return otherwise;
  if (int32(`z of ${name}`, z) < 0) refuse(`z of ${name}`, "0 or more", z);
  return z;
}

/** A copy, if the items are not all numbers by their type already. */
export function numbers(name: string, values: ArrayLike<number>): ArrayLike<number> {
  if (ArrayBuffer.isView(values) && typeof values[0] !== "bigint") return values;
  return Float64Array.from(values, (value) => number(`each item of ${name}`, value));
}

/** 1 for each item that is true or a number other than 0. */
export function flags(name: string, values: ArrayLike<number | boolean>): Uint8Array {
  if (values instanceof Uint8Array) return values;
  return Uint8Array.from(values, (value) => {
    if (typeof value !== "boolean" && (typeof value !== "number" || Number.isNaN(value))) {
      refuse(`each item of ${name}`, "a number, true or false", value);
    }
    return value ? 1 : 0;
  });
}

export function rect(name: string, value: Rect): Rect {
  return {
    ...cell(name, value),
    width: int32(`width of ${name}`, value.width),
    height: int32(`height of ${name}`, value.height),
  };
}

/** Checks that `cells` is an array or a typed array with one item for each cell of an area. */
export function grid(name: string, cells: ArrayLike<unknown>, width: number, height: number): void {
  if (!Array.isArray(cells) && !(ArrayBuffer.isView(cells) && "length" in cells)) {
    refuse(name, "an array or a typed array", cells);
  }
  const area = int32("width", width) * int32("height", height);
  if (cells.length !== area) {
    throw new GridmoveError(
      `${name} has ${cells.length} items, but ${width}x${height} is ${area} cells`,
    );
  }
}
