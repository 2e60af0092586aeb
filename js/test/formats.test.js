// The package reads files through JavaScript's libraries, and must find what the command finds.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { GridMap, GridmoveError, solve } from "../dist/index.js";
import { COMMAND, root } from "./paths.js";

function picture(map) {
  const { cells, kinds } = map.toKinds();
  const marks = Array.from(cells, (index) => (kinds[index].cost > 0 ? "." : "#")).join("");
  return marks.match(new RegExp(`.{${map.width}}`, "g")).join("/");
}

const IDS = [0, 70001, 0, 0, 0, 0];
const packed = Buffer.from(Uint32Array.from(IDS).buffer);
/** One block of a frame that holds its bytes as they are. */
const zstd = Buffer.concat([Buffer.from("28b52ffd2018c10000", "hex"), packed]);

const TILESET = `<?xml version="1.0"?>
<tileset name="cave" tilewidth="8" tileheight="8" tilecount="70001">
 <tile id="70000"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>`;

function tmx(data) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<!-- Höhle -->
<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="sets/cave.tsx"/>
 <layer name="ground" width="3" height="2">${data}</layer>
 <objectgroup name="marks"><object name="spawn" x="20" y="4"><point/></object></objectgroup>
</map>`;
}

function base64(compression, bytes) {
  const data = bytes.toString("base64");
  return `<data encoding="base64" compression="${compression}">${data}</data>`;
}

const CSV = `<data encoding="csv">${IDS}</data>`;
const files = { "sets/cave.tsx": TILESET };

test("Tiled's XML is read in every encoding, with a tileset that the caller supplies", () => {
  for (const data of [
    CSV,
    base64("", packed),
    base64("zlib", deflateSync(packed)),
    base64("gzip", gzipSync(packed)),
    base64("zstd", zstd),
  ]) {
    assert.equal(picture(GridMap.parse(tmx(data), { files })), ".#./...", data);
  }
  for (const given of [new Map(Object.entries(files)), (path) => files[path]]) {
    assert.equal(picture(GridMap.parse(tmx(CSV), { files: given })), ".#./...");
  }
});

test("a map's named places are places", () => {
  const map = GridMap.parse(tmx(CSV), { files });
  assert.deepEqual(map.places, [{ name: "spawn", x: 2, y: 0 }]);
  assert.equal(solve(map, "walker", { from: map.places[0], to: [0, 0] }).cost, 4);
});

test("Tiled's JSON is read as text or as the object that a game has loaded", () => {
  const level = {
    ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8 },
    tilesets: [{ firstgid: 1, name: "cave", tilecount: 70001 }],
    layers: [{ type: "tilelayer", name: "rock", width: 3, height: 2, data: IDS }],
  };
  assert.equal(picture(GridMap.parse(level, { wallLayer: "rock" })), ".#./...");
  assert.equal(picture(GridMap.parse(JSON.stringify(level), { wallTiles: [70001] })), ".#./...");
  assert.throws(() => GridMap.parse(level), /wallLayer: /);
});

test("ids beyond a byte have kinds too", () => {
  const wallAbove = (id) => (id > 255 ? "wall" : 1);
  assert.equal(picture(GridMap.fromKinds(Uint32Array.from(IDS), 3, 2, wallAbove)), ".#./...");
  assert.equal(picture(GridMap.fromKinds(IDS, 3, 2, { 0: 1, 70001: "wall" })), ".#./...");
  const many = Array.from({ length: 1000 }, (_, id) => id);
  assert.equal(GridMap.fromKinds(many, 1000, 1, wallAbove).toKinds().kinds.length, 2);
  assert.throws(() => GridMap.fromKinds(many, 1000, 1, (id) => id + 1), { status: "too_large" });
  assert.throws(() => GridMap.fromKinds(IDS, 3, 2, [1]), /70001, which has no kind/);
});

test("a broken document or stream is refused with its cause, and its line where there is one", () => {
  const spoilt = deflateSync(packed);
  spoilt[spoilt.length - 1] ^= 1;
  for (const [content, expected] of [
    [tmx(CSV).replace("</layer>", "</layers>"), { line: 5, message: /broken XML/ }],
    [tmx(CSV).replace('width="3"', 'width="wide"'), { line: 3, message: /'wide'/ }],
    [tmx(CSV).replace("<!--", '<!DOCTYPE map [<!ENTITY a "b">]><!--'), { message: /DTD/ }],
    [tmx(base64("zlib", spoilt)), { line: 5, message: /compressed data is broken/ }],
    [tmx(base64("zlib", deflateSync(packed).subarray(0, 9))), { message: /broken|fewer/ }],
    [tmx(base64("zlib", deflateSync(Buffer.alloc(1 << 24)))), { message: /more than the 6 tiles/ }],
    [tmx(base64("zstd", zstd.subarray(0, 20))), { message: /broken|fewer/ }],
    [tmx("<a>".repeat(1e5)), { status: "too_large" }],
    [`{"tilesets": [], "layers": ${"[".repeat(99)}${"]".repeat(99)}}`, { status: "too_large" }],
    ['{"tilesets": [], "layers": [', { message: /broken JSON/ }],
    ["image: a.pgm\nresolution: 0.1\norigin: [0, 0\n", { message: /broken YAML/ }],
  ]) {
    assert.throws(() => GridMap.parse(content, { files }), { name: "GridmoveError", ...expected });
  }
});

test("a file that is not supplied is named, and a supplier's own error comes through", () => {
  assert.throws(() => GridMap.parse(tmx(CSV)), /sets\/cave.tsx.*not supplied/);
  const offline = () => assert.fail("offline");
  assert.throws(() => GridMap.parse(tmx(CSV), { files: offline }), /offline/);
  assert.throws(() => GridMap.parse(tmx(CSV), { files: async () => TILESET }), /the file "sets/);
  assert.equal(picture(GridMap.parse(tmx(CSV), { files })), ".#./...");
});

test("every sample file of the C tests is read, or refused, as the command does", () => {
  const folder = join(root, "tests/formats/files");
  const supply = (path) =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : null;
  const hosted = readdirSync(folder).filter((name) => /\.(png|jpg|ldtk|yaml)$/.test(name));
  assert.ok(hosted.length > 10);
  for (const name of hosted) {
    const theirs = spawnSync(COMMAND, ["info", join(folder, name), "--json"], { encoding: "utf8" });
    const read = () => GridMap.parse(supply(name), { files: supply });
    if (theirs.status !== 0) {
      assert.throws(read, GridmoveError, name);
      continue;
    }
    const { width, height, walls } = JSON.parse(theirs.stdout);
    const map = read();
    const found = [map.width, map.height, picture(map).split("#").length - 1];
    assert.deepEqual(found, [width, height, walls], name);
  }
});

test("the options of the readers have their effect", () => {
  const ros = "image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\n";
  const limits = "occupied_thresh: 0.65\nfree_thresh: 0.25\n";
  const pgm = { "a.pgm": "P2 3 1 255 254 205 0", "mask.pgm": "P2 3 1 255 0 254 254" };
  for (const [content, options, expected] of [
    [ros + limits, { files: pgm }, "..#"],
    [ros + limits, { files: pgm, unknown: "wall" }, ".##"],
    [ros + limits, { files: pgm, freeThresh: 0.1, unknown: "free" }, "..#"],
    [ros + limits, { files: pgm, freeThresh: 0.1 }, ".##"],
    [ros + limits, { files: pgm, keepout: ros.replace("a.pgm", "mask.pgm") + limits }, "#.#"],
    ["0,100,254\n0,253,255\n", { costmap: true }, "..#/.##"],
    ["a,0,1\nb,1,0\n", { skipColumns: 1, skipLines: 0 }, ".#/#."],
    ["..", { layer: [".#", "#."] }, "../.#/#."],
    [
      "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9\n1 -9",
      { costs: true },
      ".#",
    ],
  ]) {
    assert.equal(picture(GridMap.parse(content, options)), expected, JSON.stringify(options));
  }
  const maze = GridMap.parse("+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n", { format: "maze" });
  assert.deepEqual(maze.fences(), [
    [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
    ],
  ]);
  const deep = readFileSync(join(root, "tests/formats/files/deep.png"));
  assert.ok(Math.max(...GridMap.parse(deep, { heights: deep }).heights()) > 255);
});
