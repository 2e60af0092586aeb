// A game's turn: units, sight, costs at the ends, flow fields, and searches over frames.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, Piece, Planner, solve, Units } from "../dist/index.js";
import { seeded } from "./random.js";

const open = (width, height) => GridMap.fromWalls(new Uint8Array(width * height), width, height);

test("units block, may be crossed or stop, by their teams", () => {
  const map = open(5, 1);
  const [planner, units] = [new Planner(map), new Units(map)];
  units.put(0, [0, 0], { team: 1 });
  units.put(7, [2, 0], { team: 1 });
  const query = { units, unit: 0, to: [4, 0] };
  assert.deepEqual([units.at([2, 0]), units.at([3, 0]), planner.cost(query)], [7, null, 4]);
  assert.equal(planner.cost({ ...query, friends: "block" }), null);
  const reach = (more) => planner.range({ units, unit: 0, ...more }).map(({ x }) => x);
  assert.deepEqual(reach(), [0, 1, 3, 4]);
  units.put(7, [2, 0], { team: 2 });
  assert.deepEqual(
    [reach(), reach({ enemies: "stop" })],
    [
      [0, 1],
      [0, 1, 2],
    ],
  );
  units.put(7, [4, 0], { control: 2 });
  assert.deepEqual(reach(), [0, 1, 2]);
  assert.equal(planner.field({ units, team: 1, to: [1, 0] }).next([0, 0]).x, 1);
  units.remove(7);
  assert.equal(planner.cost(query), 4);
  assert.throws(() => planner.cost({ ...query, unit: 7 }), /there is no unit 7/);
  assert.throws(() => planner.cost({ unit: 0, from: [0, 0], to: [1, 0] }), /units must be/);
});

test("a large unit covers its footprint, in its pose", () => {
  const units = new Units(open(3, 3));
  units.put(1, [0, 0, "vertical"], { piece: Piece.named("domino") });
  assert.deepEqual([units.at([0, 1]), units.at([1, 0])], [1, null]);
  units.put(1, [1, 1, "horizontal"]);
  assert.deepEqual([units.at([0, 1]), units.at([2, 1])], [null, 1]);
});

test("a turn's walk is the beginning of the whole plan", () => {
  const walk = (advance) => {
    const { status, cost, remaining, path } = solve(["S#G", "..."], "walker", { advance });
    return [status, cost, remaining, path.at(-1)];
  };
  assert.deepEqual(walk(2.5), ["partial", 2, 2, [1, 1]]);
  assert.deepEqual(walk(0), ["partial", 0, 4, [0, 0]]);
  assert.deepEqual(walk(4), ["found", 4, 0, [2, 0]]);
});

test("range has a metric, and may need sight", () => {
  const map = GridMap.fromRows(["S#G", "...", "..."]);
  const planner = new Planner(map);
  assert.deepEqual([map.sees([0, 0], [2, 0]), map.sees([0, 1], [2, 1])], [false, true]);
  assert.equal(planner.cost({ within: 2 }), 0);
  assert.ok(planner.cost({ within: 2, sight: true }) >= 2);
  const diagonal = { from: [0, 2], within: 2 };
  assert.deepEqual(
    ["manhattan", "chebyshev"].map((metric) => planner.cost({ ...diagonal, metric })),
    [2, 0],
  );
  assert.throws(() => planner.cost({ metric: "taxi" }), /metric must be one of "manhattan"/);
});

test("ends have costs, from a list or from a whole grid", () => {
  const planner = new Planner(open(5, 1));
  const both = [
    [0, 0],
    [4, 0],
  ];
  assert.deepEqual(planner.solve({ from: [1, 0], to: both, toCosts: [5, 0] }).path.at(-1), [4, 0]);
  assert.equal(planner.cost({ from: both, fromCosts: [0.5, 9], to: [3, 0] }), 3.5);
  const toGrid = Float32Array.of(4, -1, Infinity, -1, 0);
  assert.deepEqual([...planner.field({ toGrid }).costs()], [4, 3, 2, 1, 0]);
  assert.deepEqual([...planner.field({ fromGrid: [0, 9, 9, 9, 1] }).costs()], [0, 1, 2, 2, 1]);
  assert.throws(() => planner.cost({ from: [1, 0], to: both, toCosts: [5] }), /2 numbers/);
  // A move or a cell of a range has a `cost`, which is not the cost of ending there.
  assert.equal(planner.cost({ from: [0, 0], to: { x: 2, y: 0, cost: 7 } }), 2);
});

test("a plan goes via places in order, or visits them in the best one", () => {
  const planner = new Planner(open(5, 1));
  const places = [
    [4, 0],
    [0, 0],
  ];
  assert.equal(planner.cost({ from: [1, 0], via: places, to: [3, 0] }), 10);
  assert.equal(planner.cost({ from: [1, 0], visit: places, to: [3, 0] }), 6);
  assert.equal(planner.cost({ from: [1, 0], visit: places }), 5);
});

test("a field gives each cell's move, neighbour and nearest goal", () => {
  const walker = Piece.named("walker");
  const planner = new Planner("....#", walker);
  const { costs, moves, neighbours, ends } = planner
    .field({
      to: [
        [0, 0],
        [3, 0],
      ],
    })
    .arrays();
  assert.deepEqual([...costs, ...ends], [0, 1, 1, 0, -1, 0, 0, 1, 1, -1]);
  assert.deepEqual([...neighbours], [0, 0, 0, 0, 3, 0, 3, 0, 4, 0]);
  const shifts = Array.from(moves, (index) => walker.moves[index]?.dx ?? index);
  assert.deepEqual(shifts, [-2, -1, 1, -2, -2]);
  const none = planner.field({ to: [4, 0] }).arrays({ area: { x: 3, y: 0, width: 2, height: 1 } });
  assert.deepEqual([...none.moves, ...none.neighbours, ...none.ends], [-2, -2, 3, 0, 4, 0, -1, -1]);
});

test("ties keep to runs or to the line, and a plan can be smoothed", () => {
  const planner = new Planner(open(9, 9));
  const query = { from: [0, 0], to: [8, 8] };
  const stray = (ties) =>
    Math.max(...planner.solve({ ...query, ties }).path.map(([x, y]) => Math.abs(x - y)));
  assert.deepEqual([stray("runs"), stray("line")], [8, 1]);
  const { waypoints } = planner.solve({ ...query, smooth: true });
  assert.deepEqual(waypoints, [
    { x: 0, y: 0 },
    { x: 8, y: 8 },
  ]);
});

test("searches over frames all finish, while units move and the planner answers others", () => {
  const map = open(300, 300);
  const [planner, units] = [new Planner(map, "knight"), new Units(map)];
  const below = seeded(1);
  const query = { from: [0, 0], to: [299, 290] };
  const search = planner.search({ ...query, units, workLimit: 2, smooth: true });
  const flood = planner.search({ to: query.to, workLimit: 20 });
  let [plan, field, frames] = [{ status: "paused" }, null, 0];
  while ((plan.status === "paused" || !field) && ++frames < 1e5) {
    units.put(1, [below(40), 250 + below(40)], { team: 1 });
    planner.cost({ from: [5, 5], to: [9, 9] });
    if (plan.status === "paused") plan = search.solve();
    field ??= flood.field();
  }
  assert.ok(frames > 2 && plan.waypoints.length >= 2);
  assert.deepEqual([plan.cost, field.cost([0, 0])], Array(2).fill(planner.cost(query)));
  assert.throws(() => search.solve(), /has ended/);
});

test("a search keeps its own copy of a grid", () => {
  const planner = new Planner(open(200, 200));
  const toGrid = new Float64Array(200 * 200).fill(-1).fill(5, 0, 1);
  const search = planner.search({ toGrid, workLimit: 1 });
  assert.throws(() => planner.field({ toGrid, workLimit: 1 }), /use planner.search/);
  toGrid.fill(0);
  let field;
  while (!(field = search.field())) planner.cost({ from: [0, 0], toGrid });
  assert.equal(field.cost([199, 199]), 403);
});

test("a search outlives the planner that began it, and takes the map's marks", () => {
  const planner = new Planner("S..G");
  const search = planner.search({ workLimit: 1000 });
  planner.free();
  assert.equal(search.solve().cost, 3);
});

test("a puzzle's legal moves, several plans and traps", () => {
  const planner = new Planner(["S.", ".G"]);
  assert.deepEqual(
    planner
      .moves()
      .moves.map(({ direction }) => direction)
      .sort(),
    ["east", "south"],
  );
  assert.equal(new Planner(open(200, 1), "rook").moves({ from: [0, 0] }).moves.length, 199);
  const middles = (most) => planner.plans(most).map(({ path }) => String(path[1]));
  assert.deepEqual([middles(9).sort(), middles(1).length], [["0,1", "1,0"], 1]);
  assert.equal(new Planner("#G").traps(1, { from: [0, 0] }).status, "start_blocked");
  assert.deepEqual(new Planner("GS>..").traps(1), {
    status: "found",
    count: 3,
    traps: [{ x: 2, y: 0, pose: "default" }],
  });
});

test("on request, no goal or a click off the map is a status", () => {
  const planner = new Planner("S..");
  const status = (query) => planner.solve({ ...query, lenient: true }).status;
  assert.deepEqual([status({ to: [] }), status({ to: [9, 0] })], ["goal_blocked", "goal_blocked"]);
  assert.equal(planner.solve({ to: [9, 0], nearest: true, lenient: true }).cost, 2);
});

test("a cell's cost can change while its symbol stays", () => {
  const map = GridMap.fromRows("~", { legend: "~=3" });
  map.setCells([0, 0], 5, { keepSymbols: true });
  assert.deepEqual(map.cell([0, 0]), { cost: 5, symbol: "~" });
});

test("preparing keeps every cost, tells its progress, and can be stopped", () => {
  const below = seeded(2);
  const side = 160;
  const isWall = (_, i) => (i % side) % 8 === 4 && below(12) > 0;
  const map = GridMap.fromWalls(Array.from({ length: side * side }, isWall), side, side);
  const planner = new Planner(map, "octile");
  const places = Array.from({ length: 20 }, () => [8 * below(side / 8), below(side)]);
  const costs = () => places.map((to) => planner.cost({ from: [0, 0], to }).toFixed(3));
  const before = costs();
  const stop = () => assert.fail("enough");
  assert.throws(() => planner.prepare(1e7, { progress: stop }), /enough/);
  assert.throws(() => planner.prepare(1e7, { progress: () => planner.free() }), /from `progress`/);
  const shares = [];
  assert.equal(planner.prepare(1e7, { progress: (done) => shares.push(done) }), true);
  assert.ok(shares.length > 0 && shares.every((done) => done >= 0 && done <= 1));
  assert.deepEqual(costs(), before);
  assert.equal(planner.prepare(1), false);
});
