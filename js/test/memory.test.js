import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// The package keeps its memory to itself, so catch it as the module starts.
const starts = mock.method(WebAssembly, "Instance");
const { GridMap, Piece, Planner, solve } = await import("../dist/index.js");
const { memory } = starts.mock.calls[0].result.exports;

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

const SIDE = 400;
const costs = Float64Array.from({ length: SIDE * SIDE }, (_, i) => 1 + (i % 7));

function makeAll() {
  const map = GridMap.fromCosts(costs, SIDE, SIDE);
  const piece = Piece.named("walker");
  const planner = new Planner(map, piece);
  return [map, piece, planner, planner.field({ from: [0, 0] })];
}

/** How many bytes the module's memory grows by in each round, once it has warmed up. */
async function growth(round) {
  const size = async (rounds) => {
    for (let i = 0; i < rounds; i++) await round();
    return memory.buffer.byteLength;
  };
  const warm = await size(5);
  return ((await size(30)) - warm) / 30;
}

// A round makes a field, which needs at least two bytes a cell.
const NO_LEAK = (SIDE * SIDE) / 2;

test("freed objects give their memory back", async () => {
  assert.ok((await growth(() => makeAll().forEach((made) => made.free()))) < NO_LEAK);
});

test("forgotten objects give their memory back", async () => {
  const round = async () => {
    makeAll();
    collect();
    await setTimeout(1);
  };
  assert.ok((await growth(round)) < NO_LEAK);
});

test("kept objects do not, so the measure can tell", async () => {
  const kept = [];
  assert.ok((await growth(() => kept.push(makeAll()))) > NO_LEAK);
});

test("objects may be freed in any order, and twice", () => {
  const [map, piece, planner, field] = makeAll();
  const query = { from: [0, 0], to: [50, 50] };
  const { cost } = planner.solve(query);
  for (const made of [map, piece, map, piece]) made.free();
  solve(["S.G"], "queen"); // would reuse their blocks
  assert.equal(planner.solve(query).cost, cost);
  planner[Symbol.dispose]();
  solve(["S.G"], "queen");
  assert.equal(field.plan([50, 50]).cost, cost);
  field.free();

  assert.throws(() => map.cell([0, 0]), /this map has been freed/);
  assert.throws(() => new Planner(map), /this map has been freed/);
  assert.throws(() => piece.text, /this piece has been freed/);
  assert.throws(() => planner.solve(query), /this planner has been freed/);
  assert.throws(() => field.costs(), /this field has been freed/);
});

test("a result outlasts a growth of the memory", () => {
  const read = new Planner(GridMap.fromRows("...")).field({ from: [0, 0] }).costs();
  memory.grow(1);
  assert.deepEqual([...read], [0, 1, 2]);
  assert.equal(solve("S.G").cost, 2);
});
