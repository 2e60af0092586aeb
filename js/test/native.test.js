// WebAssembly must give the very plans and fields that the native command gives.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { GridMap, Piece, Planner } from "../dist/index.js";
import { COMMAND } from "./paths.js";
import { seeded } from "./random.js";

const PIECES = [...Piece.builtins, "rook:limit=3", "block:2x3", "vehicle:3x1"];
const [WIDTH, HEIGHT] = [83, 47];

/** Each needs other arithmetic: bits, small and large whole numbers, and fractions. */
const TERRAINS = {
  plain: "a=1,b=1",
  whole: "a=2,b=5",
  decimal: "a=1.125,b=700.001",
  huge: "a=3,b=90000000000",
  inexact: "a=1.23456789,b=3.14159265",
};

function native(text, ...args) {
  const { status, stdout, stderr, error } = spawnSync(COMMAND, args, {
    input: text,
    encoding: "utf8",
  });
  assert.ok(status === 0 || status === 1, error ?? stderr);
  return stdout;
}

function randomText(below) {
  const cell = () => (below(100) < 5 ? "#" : below(100) < 1 ? "<>^v"[below(4)] : "..ab"[below(4)]);
  const row = () => Array.from({ length: WIDTH }, cell).join("");
  return Array.from({ length: HEIGHT }, row).join("\n");
}

for (const [seed, [terrain, legend]] of Object.entries(TERRAINS).entries()) {
  test(`the same answers as the command, on ${terrain} terrain`, () => {
    const below = seeded(seed);
    const place = () => [below(WIDTH), below(HEIGHT)];
    let plans = 0;
    for (const piece of PIECES) {
      const arrows = randomText(below);
      const text = below(3) === 0 ? arrows : arrows.replace(/[<>^v]/g, ".");
      const ask = (command, ...args) =>
        native(text, command, "-", "--piece", piece, "--legend", legend, ...args);
      const map = GridMap.fromRows(text, { legend });

      for (const nearest of [false, false, true]) {
        const [from, to, blocker] = [place(), place(), place()];
        const flags = [`--from=${from}`, `--to=${to}`, `--block=${blocker}`, "--json"];
        const theirs = JSON.parse(ask("solve", ...flags, ...(nearest ? ["--nearest"] : [])));
        const ours = new Planner(map, piece).solve({ from, to, blockers: [blocker], nearest });
        assertSame(ours, theirs, `${piece} ${flags.join(" ")}`);
        if (ours.moves.length > 0) plans++;
      }

      const [end, at] = [["from", "to"][below(2)], place()];
      const field = new Planner(map, piece).field({ [end]: at });
      if (field.status !== "found") continue;
      const printed = ask("field", `--${end}=${at}`).trim().split(/[,\n]/).map(Number);
      assertSame([...field.costs()], printed, `${piece} field --${end}=${at}`);
    }
    assert.ok(plans > 1.5 * PIECES.length, `only ${plans} cases had a plan`);
  });
}

/** The command may print further keys, and rounds the last digits of a cost. */
function assertSame(ours, theirs, path) {
  if (typeof ours === "number" && typeof theirs === "number" && !Number.isInteger(ours)) {
    assert.ok(Math.abs(ours - theirs) <= 1e-9 * ours, `${path}: ${ours} and ${theirs}`);
  } else if (typeof ours === "object" && ours !== null) {
    assert.equal(ours.length, theirs.length, path);
    // Only the package is sure to give these two.
    const keys = Object.keys(ours).filter(
      (key) => key in theirs || !["path", "direction"].includes(key),
    );
    for (const key of keys) assertSame(ours[key], theirs[key], `${path} .${key}`);
  } else {
    assert.equal(ours, theirs, `${path}: ${ours} and ${theirs}`);
  }
}
