// What the command and Python take, the package takes too.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, Planner, solve } from "../dist/index.js";

const point = (name, column) =>
  `<object name="${name}" x="${8 * column + 4}" y="4"><point/></object>`;

test("a place may be given by its name in the map", () => {
  const map = GridMap.parse(`<map width="6" height="1" tilewidth="8" tileheight="8">
    <layer name="Walls"><data encoding="csv">0,0,0,0,0,0</data></layer>
    <objectgroup>${point("spawn", 2)}${point("exit", 0)}${point("exit", 5)}</objectgroup></map>`);
  const planner = new Planner(map);
  assert.equal(planner.cost({ from: "spawn", to: "exit" }), 2);
  assert.equal(planner.cost({ from: "spawn", visit: "exit" }), 7);
  assert.deepEqual([...planner.costs({ from: [0, 0], to: ["spawn", [1, 0]] })], [2, 1]);
  assert.equal(planner.field({ to: "exit" }).cost([4, 0]), 1);
  assert.equal(planner.search({ from: "spawn", to: "exit" }).solve().cost, 2);
  assert.throws(() => planner.cost({ from: "spwan", to: "exit" }), /it has "spawn", "exit"/);
  assert.throws(() => planner.cost({ from: "spawn", via: "exit" }), /2 places are named/);
});

test("hex follows the stagger of a Tiled map", () => {
  const map = GridMap.parse(`<map orientation="hexagonal" staggeraxis="x" staggerindex="even"
    hexsidelength="4" width="2" height="2" tilewidth="8" tileheight="8">
    <layer name="Walls"><data encoding="csv">0,0,0,0</data></layer></map>`);
  assert.equal(solve(map, "hex", { from: [0, 0], to: [1, 1] }).cost, 1);
  assert.equal(solve(map, "hex", { from: [0, 1], to: [1, 0] }).cost, 2);
});

test("a Tiled class gives its defaults", () => {
  const level = `<map width="2" height="1"><tileset firstgid="1"><tile id="1" type="Rock"/></tileset>
    <layer name="Ground"><data encoding="csv">1,2</data></layer></map>`;
  const rock = { name: "Rock", members: [{ name: "solid", type: "bool", value: true }] };
  const map = GridMap.parse(level, { project: { propertyTypes: [rock] } });
  assert.deepEqual([map.cell([0, 0]).cost, map.cell([1, 0]).cost], [1, 0]);
});

test("heights come with an array, or are the map's own numbers", () => {
  assert.deepEqual([...GridMap.fromWalls([0, 0], 2, 1, { heights: [3, 4] }).heights()], [3, 4]);
  assert.throws(() => GridMap.fromCosts([1, 1], 2, 1, { heights: [3] }), /heights has 1 items/);
  const dem = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n310 312.5 -9999\n";
  assert.throws(() => GridMap.parse(dem), /add heights: true/);
  const hill = GridMap.parse(dem, { heights: true });
  assert.equal(hill.cell([2, 0]).cost, 0);
  assert.equal(solve(hill, "hiker", { from: [0, 0], to: [1, 0] }).cost, 30 + 8 * 2.5);
});

test("a plan may end at its last via, and a turn's walk can be checked", () => {
  assert.equal(solve("S...", "walker", { via: [3, 0] }).cost, 3);
  const planner = new Planner("S..G");
  const query = { to: [3, 0], advance: 2 };
  assert.equal(planner.check(planner.solve(query), query), null);
  assert.match(planner.check(planner.solve(), query).message, /may advance only 2/);
});

test("a yaw has a unit, or is in radians", () => {
  const pose = (from) => solve("..G", "robot", { from }).start.pose;
  assert.deepEqual([pose([0, 0, "1.57rad"]), pose([0, 0, "+180deg"])], ["north", "west"]);
  assert.throws(() => pose({ x: 0, y: 0, yaw: 90 }), /must be radians, not 90/);
});

test("a start in a wall is not taken for being stuck", () => {
  const planner = new Planner(".#");
  assert.deepEqual(planner.moves({ from: [0, 0] }), { status: "found", moves: [] });
  assert.deepEqual(planner.moves({ from: [1, 0] }), { status: "start_blocked", moves: [] });
});
