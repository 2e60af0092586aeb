// Counters, ground, heights and layers, with answers that can be counted by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, Piece, Planner, solve } from "../dist/index.js";

const piece = (...lines) => Piece.parse(["piece p", "symmetry all", ...lines].join("\n"));
const STEP = "move step by 1,0";
const thief = piece(STEP, "flag key", "terrain D wall if not key", "touch k then key = 1");
const climber = piece(STEP, "move up by 0,0,1 from U");

test("a plan tells the counters as they change, and rows need no legend for the piece", () => {
  assert.deepEqual(thief.counters, [{ name: "key", min: 0, max: 1, start: 0 }]);
  assert.deepEqual([...thief.symbols].sort(), ["D", "k"]);
  const { cost, start, moves } = solve("kSDG", thief);
  assert.equal(cost, 4);
  assert.deepEqual(
    [start, ...moves].map(({ x, counters }) => `${x}:${counters.key}`),
    ["1:0", "0:1", "1:1", "2:1", "3:1"],
  );
});

test("a query sets the counters, or takes them from the state that it starts in", () => {
  const planner = new Planner("kSDG", thief);
  assert.equal(planner.cost({ counters: { key: 1 } }), 2);
  const back = planner.solve().moves[1];
  assert.equal(planner.cost({ from: back }), 2);
  assert.equal(planner.cost({ from: back, counters: { key: 0 } }), 4);
  assert.throws(() => planner.cost({ counters: { kye: 1 } }), /did you mean 'key'/);
  assert.throws(() => planner.cost({ counters: { key: 2 } }), /key/);
  assert.throws(() => planner.cost({ from: [back, [1, 0]] }), /different counters/);
});

test("a piece with a goal of its own needs none in the query", () => {
  const looter = piece(STEP, "flag loot", "touch $ then loot = 1", "goal if loot");
  assert.equal(solve("S..$.", looter).cost, 3);
  assert.equal(solve("SG.$.", looter).cost, 5);
});

test("a field is read by state", () => {
  const field = new Planner("kSDG", thief).field({ to: [3, 0] });
  assert.deepEqual([field.cost([1, 0]), field.cost({ x: 1, y: 0, counters: { key: 1 } })], [4, 2]);
  let [state, steps] = [{ x: 1, y: 0 }, 0];
  while ((state = field.next(state)) && steps < 9) steps++;
  assert.equal(steps, 4);
});

test("heights come as text, as numbers or as an edit", () => {
  const hiker = piece(`${STEP} rise ..1 climb 2`);
  const pasted = GridMap.fromRows("S.G");
  assert.equal(pasted.heights(), null);
  pasted.paste({ heights: [0, 1, 2] });
  for (const map of [
    pasted,
    GridMap.fromRows("S.G", { heights: "abc" }),
    GridMap.fromRows("S.G", { heights: [[0, 1, 2]] }),
    GridMap.fromRows("S.G", { heights: ["_1^"], heightLegend: { _: 0, "^": 2 } }),
  ]) {
    assert.deepEqual([...map.heights()], [0, 1, 2]);
    const planner = new Planner(map, hiker);
    assert.equal(planner.cost(), 6);
    map.paste({ area: { x: 1, y: 0, width: 1, height: 1 }, heights: [2] });
    assert.equal(planner.cost(), null);
  }
  assert.throws(() => GridMap.fromRows("S.G", { heights: "01" }), /heights/);
});

test("layers come from blank lines or from maps, and places and cells take a z", () => {
  const floors = ["SU#", "..G"].map((row) => GridMap.fromRows(row, { piece: climber }));
  for (const map of [
    GridMap.fromRows(["SU#", "", "..G"], { layers: true, piece: climber }),
    GridMap.fromLayers(floors),
  ]) {
    assert.deepEqual([map.layers, map.goals], [2, [{ x: 2, y: 0, z: 1 }]]);
    assert.deepEqual([map.cell([2, 0]).cost, map.cell([2, 0, 1]).cost], [0, 1]);
    const planner = new Planner(map, climber);
    assert.equal(planner.solve().path.join(" "), "0,0,0 1,0,0 1,0,1 2,0,1");
    assert.equal(planner.cost({ from: [0, 0, 1, "default"] }), 2);
    assert.equal(planner.cost({ blockers: [[1, 0, 1]] }), null);
    assert.equal(planner.cost({ from: [1, 0], blockers: [{ x: 0, y: 0, z: 1 }] }), 2);
    assert.deepEqual([...planner.field().costs({ z: 1 })], [3, 2, 3]);
    assert.deepEqual(planner.range({ maxCost: 2 }).at(-1), { x: 1, y: 0, z: 1, cost: 2 });

    map.addLink([0, 0, 0], [2, 0, 1], 0.5);
    assert.deepEqual(map.links(), [
      { from: { x: 0, y: 0, z: 0 }, to: { x: 2, y: 0, z: 1 }, cost: 0.5 },
    ]);
    assert.equal(planner.cost(), 0.5);
    map.removeLinks([0, 0, 0], [2, 0, 1]);
    map.addFence([1, 0, 1], [2, 0, 1]);
    assert.deepEqual([map.fences()[0][1], planner.cost()], [{ x: 2, y: 0, z: 1 }, null]);
    map.setCells([2, 0, 0], 1);
    assert.equal(planner.cost({ to: [2, 0] }), 2);
    assert.throws(() => planner.cost({ to: [2, 0, 2] }), /layer|outside/);
  }
});

test("layers that wrap are the frames of a clock", () => {
  const waiter = piece("move step by 1,0,1", "move wait by 0,0,1");
  const frames = ["S..G", "", ".#.."];
  const query = { to: [3, 0] };
  assert.equal(solve(GridMap.fromRows(frames, { layers: true }), waiter, query).cost, null);
  assert.equal(
    solve(GridMap.fromRows(frames, { layers: true, wrap: true }), waiter, query).cost,
    4,
  );
});

test("the wall in the way has its layer", () => {
  const map = GridMap.fromRows(["U##", "", ".#G"], { layers: true, piece: climber });
  assert.deepEqual(new Planner(map, climber).why({ from: [0, 0] }), [{ x: 1, y: 0, z: 1 }]);
});

test("on a map of one layer, the z of a game's own object is not read", () => {
  assert.equal(solve("...", "walker", { from: { x: 0, y: 0, z: 7.5 }, to: [2, 0, 0] }).cost, 2);
  assert.throws(() => solve("S..", "walker", { to: [2, 0, 1] }), /z of to must be 0/);
});

test("a plan is replayed under the rules, on the map as it is now", () => {
  const map = GridMap.fromRows("kSDG", { piece: thief });
  const planner = new Planner(map, thief);
  const plan = JSON.parse(JSON.stringify(planner.solve()));
  assert.equal(planner.check(plan), null);
  assert.equal(planner.check({ ...plan, cost: 3 }).move, 4);
  assert.equal(planner.check(plan, { blockers: [[2, 0]] }).move, 2);
  map.setCells([0, 0], 1);
  assert.match(planner.check(plan).message, /key/);
});
