// A scene as the fragment of a link: "v1.", then base64url of a zlib stream.
//
// The stream holds one line of JSON, then a byte for each cell. zlib's checksum tells a damaged
// link. Version 1 must be read for ever; it may gain JSON keys, and unknown ones are ignored.

import type { Kind } from "../gridmove/index.js";
import { checkSize, contains, MAX_CELLS, MAX_KINDS } from "./scene.js";
import type { Grid, PieceSource, Scene, Spot } from "./scene.js";

const VERSION = 1;
const MAX_HEAD_BYTES = 4 << 20;
const NEWLINE = 10;

export async function encodeScene(scene: Scene): Promise<string> {
  const { cells, ...shape } = scene.grid;
  const head = new Blob([JSON.stringify({ ...scene, grid: shape }), "\n"]);
  if (head.size > MAX_HEAD_BYTES) throw new Error("the piece file is too long for a link");
  const packed = new Blob([head, cells]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decodeScene(fragment: string): Promise<Scene> {
  const [, version, payload = ""] = /^v(\d{1,6})\.(.*)$/.exec(fragment) ?? [];
  if (version === undefined) throw new Error("it does not hold a scene");
  if (Number(version) !== VERSION) {
    throw new Error(`it has format version ${version}, and this page reads version ${VERSION}`);
  }
  let head: unknown, cells: Uint8Array<ArrayBuffer>;
  try {
    const bytes = await unpack(payload);
    const end = bytes.indexOf(NEWLINE);
    head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    cells = bytes.slice(end + 1);
  } catch {
    throw new Error("it is damaged or cut short");
  }
  return readScene(record("scene", head), cells);
}

async function unpack(payload: string): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  let room = MAX_HEAD_BYTES + MAX_CELLS;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((room -= chunk.length) < 0) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(limit);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

type Fields = Record<string, unknown>;

function expect(holds: boolean, part: string): asserts holds {
  if (!holds) throw new Error(`its ${part} is damaged`);
}

function record(part: string, value: unknown): Fields {
  expect(typeof value === "object" && value !== null, part);
  return value as Fields;
}

function readScene(fields: Fields, cells: Grid["cells"]): Scene {
  const grid = readGrid(record("map", fields.grid), cells);
  expect(typeof fields.title === "string", "title");
  return {
    title: fields.title.slice(0, 200),
    grid,
    piece: readPiece(record("piece", fields.piece)),
    from: readSpot("start", fields.from, grid),
    to: readSpot("goal", fields.to, grid),
    heat: fields.heat === true,
    why: fields.why !== false,
  };
}

function readGrid({ width, height, kinds }: Fields, cells: Grid["cells"]): Grid {
  expect(typeof width === "number" && typeof height === "number", "map");
  checkSize(width, height);
  expect(Array.isArray(kinds) && kinds.length <= MAX_KINDS, "map");
  expect(cells.length === width * height && cells.every((index) => index < kinds.length), "map");
  return { width, height, cells, kinds: kinds.map((kind) => readKind(record("map", kind))) };
}

function readKind({ cost, symbol, arrow }: Fields): Kind {
  expect(typeof cost === "number" && cost >= 0, "map");
  expect(symbol === undefined || typeof symbol === "string", "map");
  expect([undefined, "north", "east", "south", "west"].includes(arrow as string), "map");
  return { cost, symbol, arrow: arrow as Kind["arrow"] };
}

function readPiece({ name, text }: Fields): PieceSource {
  if (typeof text === "string") return { text };
  expect(typeof name === "string", "piece");
  return { name };
}

function readSpot(part: string, value: unknown, grid: Grid): Spot {
  const { x, y, pose } = record(part, value);
  expect(Number.isInteger(x) && Number.isInteger(y), part);
  expect(pose === undefined || typeof pose === "string", part);
  const spot = { x: x as number, y: y as number, pose };
  expect(contains(grid, spot), part);
  return spot;
}
