// A scene as the fragment of a link: "v2.", then base64url of a zlib stream.
//
// The stream holds one line of JSON, a byte for each cell, and perhaps a byte for each height.
// zlib's checksum tells a damaged link. Every version must be read for ever. Version 1 is version 2
// without floors, heights, fences and looks. Unknown JSON keys are ignored.

import type { Cell, Kind } from "../gridmove/index.js";
import { checkSize, contains, ICONS, MAX_CELLS, MAX_KINDS } from "./scene.js";
import type { Grid, Look, PieceSource, Scene, Size, Spot } from "./scene.js";

const VERSION = 2;
const MAX_HEAD_BYTES = 4 << 20;
const NEWLINE = 10;

export async function encodeScene(scene: Scene): Promise<string> {
  const { cells, heights, ...shape } = scene.grid;
  const grid = { ...shape, heights: heights !== null };
  const head = new Blob([JSON.stringify({ ...scene, grid }), "\n"]);
  if (head.size > MAX_HEAD_BYTES) throw new Error("the piece file or the fences are too long");
  const parts = new Blob([head, cells, heights ?? ""]);
  const packed = parts.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Whatever follows the base64, such as the full stop of a sentence, is no part of the link. */
export async function decodeScene(fragment: string): Promise<Scene> {
  const [, version, payload = ""] = /^v([1-9]\d{0,5})\.([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) throw new Error("it does not hold a scene");
  if (Number(version) > VERSION) {
    throw new Error(`it has format version ${version}, and this page reads up to ${VERSION}`);
  }
  let head: unknown, body: Grid["cells"];
  try {
    const bytes = await unpack(payload);
    const end = bytes.indexOf(NEWLINE);
    head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    body = bytes.subarray(end + 1);
  } catch {
    throw new Error("it is damaged or cut short");
  }
  return readScene(record("scene", head), body);
}

async function unpack(payload: string): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  let room = MAX_HEAD_BYTES + 2 * MAX_CELLS;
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

function readScene(fields: Fields, body: Grid["cells"]): Scene {
  const { title, about = "", looks = {} } = fields;
  const grid = readGrid(record("map", fields.grid), body);
  expect(typeof title === "string" && typeof about === "string", "title");
  return {
    title: title.slice(0, 200),
    about: about.slice(0, 2000),
    grid,
    looks: Object.fromEntries(Object.entries(record("map", looks)).map(readLook)),
    piece: readPiece(record("piece", fields.piece)),
    from: readSpot("start", fields.from, grid),
    to: readSpot("goal", fields.to, grid),
    heat: fields.heat === true,
    why: fields.why !== false,
  };
}

function readGrid(fields: Fields, body: Grid["cells"]): Grid {
  const { width, height, layers = 1, kinds, heights, fences = [] } = fields;
  const size = { width, height, layers } as Size;
  checkSize(size);
  const count = size.width * size.height * size.layers;
  const cells = body.slice(0, count);
  expect(Array.isArray(kinds) && kinds.length <= MAX_KINDS && Array.isArray(fences), "map");
  expect(body.length === (heights === true ? 2 : 1) * count, "map");
  expect(
    cells.every((index) => index < kinds.length),
    "map",
  );
  return {
    ...size,
    cells,
    kinds: kinds.map((kind) => readKind(record("map", kind))),
    heights: heights === true ? body.slice(count) : null,
    fences: fences.map((ends) => readFence(ends, size)),
  };
}

function readFence(ends: unknown, size: Size): [Cell, Cell] {
  expect(Array.isArray(ends), "map");
  const read = (end: Fields): Cell => {
    const { x, y, z } = readSpot("map", end, size);
    return end.z === undefined ? { x, y } : { x, y, z };
  };
  return [read(ends[0]), read(ends[1])];
}

/** An icon that a later page may have is drawn as a plain tile. */
function readLook([symbol, look]: [string, unknown]): [string, Look] {
  const { icon, hue } = record("map", look);
  expect(typeof hue === "number", "map");
  return [symbol, { icon: ICONS.find((known) => known === icon) ?? "tile", hue }];
}

function readKind({ cost, symbol, arrow }: Fields): Kind {
  expect(typeof cost === "number" && cost >= 0, "map");
  expect(symbol === undefined || typeof symbol === "string", "map");
  expect([undefined, "north", "east", "south", "west"].includes(arrow as string), "map");
  return { cost, symbol, arrow: arrow as Kind["arrow"] };
}

function readPiece({ name, text, resolution }: Fields): PieceSource {
  if (typeof text === "string") return { text };
  expect(typeof name === "string", "piece");
  return typeof resolution === "number" ? { name, resolution } : { name };
}

function readSpot(part: string, value: unknown, size: Size): Spot {
  const { x, y, z = 0, pose } = record(part, value);
  expect([x, y, z].every(Number.isInteger), part);
  expect(pose === undefined || typeof pose === "string", part);
  const spot = { x, y, z, pose } as Spot;
  expect(contains(size, spot), part);
  return spot;
}
