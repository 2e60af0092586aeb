import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { decodeScene, encodeScene } from "../dist/app/link.js";
import { SAMPLES, sampleScene } from "../dist/app/samples.js";

const SMALL = {
  title: "Small",
  grid: { width: 2, height: 1, kinds: [{ cost: 1 }] },
  piece: { name: "rook" },
  from: { x: 0, y: 0 },
  to: { x: 1, y: 0 },
};

/** Written from the manual's account of the format, not with the page's own code. */
function linkTo(changes, cells = Buffer.alloc(2)) {
  const head = Buffer.from(JSON.stringify({ ...SMALL, ...changes }) + "\n");
  return `v1.${deflateSync(Buffer.concat([head, cells])).toString("base64url")}`;
}

test("every sample comes back from its link", async () => {
  for (const scene of SAMPLES.map(sampleScene)) {
    const plain = (value) => JSON.parse(JSON.stringify(value));
    assert.deepEqual(plain(await decodeScene(await encodeScene(scene))), plain(scene));
  }
});

test("an unknown key is ignored", async () => {
  assert.deepEqual(await decodeScene(linkTo({ novelty: 1 })), await decodeScene(linkTo({})));
});

test("the punctuation of a sentence is no part of a link", async () => {
  for (const tail of [".", ")", ").", "%29", "]", ",", "!", "'", "%3E"]) {
    assert.deepEqual(await decodeScene(linkTo({}) + tail), await decodeScene(linkTo({})));
  }
});

test("a link that is cut short is refused, wherever the cut", async () => {
  const link = linkTo({});
  for (let length = 0; length < link.length; length++) {
    await assert.rejects(decodeScene(link.slice(0, length)), /damaged|does not hold a scene/);
  }
});

test("a link with a bad part is refused, and the message names the part", async () => {
  for (const [link, message] of [
    [linkTo({}).replace("v1", "v3"), /format version 3/],
    [linkTo({ title: 7 }), /title/],
    [linkTo({ piece: null }), /piece/],
    [linkTo({ from: { x: 0.5, y: 0 } }), /start/],
    [linkTo({ to: { x: 2, y: 0 } }), /goal/],
    [linkTo({ to: { x: 1, y: 0, z: 1 } }), /goal/],
    [linkTo({ grid: { ...SMALL.grid, heights: true } }), /map/],
    [linkTo({ grid: { ...SMALL.grid, fences: [[{ x: 0, y: 0 }]] } }), /map/],
    [linkTo({ looks: { k: 1 } }), /map/],
    [linkTo({}, Buffer.of(0)), /map/],
    [linkTo({}, Buffer.of(0, 1)), /map/],
    [linkTo({ grid: { ...SMALL.grid, kinds: [{ cost: -1 }] } }), /map/],
    [linkTo({ grid: { ...SMALL.grid, width: 1e6 } }), /takes up to/],
    [linkTo({}, Buffer.alloc(40 << 20)), /damaged/],
  ]) {
    await assert.rejects(decodeScene(link), message);
  }
});
