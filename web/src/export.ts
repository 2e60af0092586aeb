// A scene as the files and the command line that give the same plan in a terminal.

import type { Kind } from "../gridmove/index.js";
import type { Grid, Scene, Spot } from "./scene.js";

const ARROWS = { north: "^", east: ">", south: "v", west: "<" };
const SPARE_SYMBOLS = "abcdefghijklmnopqrstuwyzABCDEFHIJKLMNOPQRTUVWYZ";

/** How a map is written: a symbol for each kind that occurs, and what the command must be told. */
interface Writing {
  symbols: string[];
  legend: string[];
  /** Some symbol is longer than a character. */
  isTable: boolean;
}

/** A kind without a symbol is written as its cost, which is what a `terrain` rule calls it. */
function wantedSymbol({ symbol, cost, arrow }: Kind): string {
  if (arrow) return ARROWS[arrow];
  if (symbol && /^[^\s,;=|"'[\]\\]+$/.test(symbol) && !/^[<>^v]$/.test(symbol)) return symbol;
  return cost === 0 ? "#" : cost === 1 ? "." : String(cost);
}

function planWriting({ cells, kinds }: Grid): Writing {
  const occurs = new Uint8Array(kinds.length);
  for (const index of cells) occurs[index] = 1;
  const wanted = kinds.map((kind, i) => (occurs[i] ? wantedSymbol(kind) : ""));
  const spare = [...SPARE_SYMBOLS].filter((symbol) => !wanted.includes(symbol));
  const costs = new Map<string, number>();
  const symbols = kinds.map(({ cost }, i) => {
    let symbol = wanted[i] as string;
    if (symbol === "") return "";
    if ((costs.get(symbol) ?? cost) !== cost) symbol = spare.shift() ?? `k${i}`;
    costs.set(symbol, cost);
    return symbol;
  });
  const usual = (symbol: string): number =>
    symbol === "#" ? 0 : /^[.<>^v]$/.test(symbol) ? 1 : -1;
  return {
    symbols,
    legend: [...costs]
      .filter(([symbol, cost]) => cost !== usual(symbol))
      .map(([symbol, cost]) => `${symbol}=${cost || "wall"}`),
    isTable: symbols.some((symbol) => [...symbol].length > 1),
  };
}

/** A blank line parts the floors. */
function writeRows(grid: Grid, bytes: Uint8Array, words: string[], separator: string): string {
  const lines: string[] = [];
  for (let row = 0; row < grid.height * grid.layers; row++) {
    if (row > 0 && row % grid.height === 0) lines.push("");
    const cells = bytes.subarray(row * grid.width, (row + 1) * grid.width);
    lines.push(Array.from(cells, (byte) => words[byte]).join(separator));
  }
  return `${lines.join("\n")}\n`;
}

export function mapFile(grid: Grid): File {
  const { symbols, isTable } = planWriting(grid);
  const text = writeRows(grid, grid.cells, symbols, isTable ? "," : "");
  return new File([text], isTable ? "map.csv" : "map.txt");
}

export const HEIGHTS_FILE = "heights.csv";

export function heightsFile(grid: Grid): File {
  const numbers = Array.from({ length: 256 }, (_, height) => String(height));
  return new File([writeRows(grid, grid.heights ?? new Uint8Array(), numbers, ",")], HEIGHTS_FILE);
}

/** A piece's name has only letters, digits, `_` and `-`. */
export function pieceFileName(name: string | undefined): string {
  return `${name?.replace(/^-+/, "") || "mine"}.piece`;
}

function quote(word: string): string {
  return /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** `known` is the piece as the library read it. A pose that it lacks is left out. */
export function command(
  { grid, piece, from, to }: Scene,
  known: { name: string; poses: readonly { name: string }[] },
): string {
  const { legend, isTable } = planWriting(grid);
  const place = ({ x, y, z, pose }: Partial<Spot>): string => {
    const isKnown = pose === "any" || known.poses.some(({ name }) => name === pose);
    const cell = grid.layers > 1 && z !== undefined ? [x, y, z] : [x, y];
    return cell.join() + (isKnown ? `:${pose}` : "");
  };
  const words = ["gridmove", "solve", isTable ? "map.csv" : "map.txt"];
  words.push("--piece", "name" in piece ? piece.name : pieceFileName(known.name));
  if ("resolution" in piece && piece.resolution) words.push("--resolution", `${piece.resolution}`);
  words.push("--from", place(from), "--to", place(to));
  if (legend.length > 0) words.push("--legend", legend.join());
  if (isTable) words.push("--format", "csv", "--skip-lines", "0", "--skip-columns", "0");
  if (grid.layers > 1) words.push("--layers");
  if (grid.heights) words.push("--heights", HEIGHTS_FILE);
  for (const ends of grid.fences) words.push("--fence", ends.map(place).join(":"));
  return words.map(quote).join(" ");
}
