import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as gridmove from "../dist/index.js";

const { GridMap, GridmoveError, Piece, Planner, solve } = gridmove;

test("the exports and the keys of an answer are those promised", () => {
  const exported = "Field GridMap GridmoveError Piece Planner Search Units solve version";
  assert.equal(Object.keys(gridmove).join(" "), exported);
  assert.deepEqual(solve(["S.G"], "rook"), {
    status: "found",
    cost: 1,
    start: { x: 0, y: 0, pose: "default" },
    moves: [{ name: "go", x: 2, y: 0, pose: "default", cost: 1, direction: "east" }],
    path: [
      [0, 0],
      [2, 0],
    ],
  });
  assert.deepEqual(solve("S#G"), {
    status: "unreachable",
    cost: null,
    start: null,
    moves: [],
    path: [],
  });
});

test("the members of each class are those promised", () => {
  const map = GridMap.fromRows("S.G");
  const planner = new Planner(map);
  const members = (object) =>
    [object, Object.getPrototypeOf(object), object.constructor]
      .flatMap(Object.getOwnPropertyNames)
      .filter((name) => !/^(constructor|handle|source|made|length|name|prototype)$/.test(name))
      .sort()
      .join(" ");
  for (const [object, promised] of [
    [
      map,
      `addFence addLink cell cellAt cover fences format free fromCostmap fromCosts fromKinds
       fromLayers fromRows fromWalls goals height heights inflate layers layout links metres notes
       origin parse paste places removeFence removeLinks resolution rule sees setCells starts
       toKinds width`,
    ],
    [planner, "check cost costs count field free moves plans prepare range search solve traps why"],
    [planner.field(), "arrays bounds cost costs free next plan status"],
    [planner.search({}), "field free solve"],
    [new gridmove.Units(map), "at put remove"],
    [Piece.named("rook"), "builtins counters moves named parse poses symbols text warnings"],
  ]) {
    assert.equal(members(object), promised.replace(/\s+/g, " "));
  }
});

test("a map tells how it was read, and its marks stand in for missing ends", () => {
  const map = GridMap.fromRows("S~GD", { legend: { "~": 2.5, D: "wall" } });
  assert.deepEqual([map.format, map.starts, map.notes], ["text", [{ x: 0, y: 0 }], []]);
  const planner = new Planner(map);
  assert.deepEqual([planner.cost(), planner.cost({ to: [3, 0] })], [3.5, null]);
  assert.deepEqual([...planner.field().costs()], [0, 2.5, 3.5, -1]);
});

test("the package has the version of the library inside", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
  assert.equal(gridmove.version, version);
});

test("every way to give a map gives the same map", () => {
  const walls = [0, 1, 0, 0, 0, 0];
  const costs = [1, Infinity, 1, 1, 1, 1];
  for (const map of [
    GridMap.fromRows(".#.\n..."),
    GridMap.fromRows([walls.slice(0, 3), walls.slice(3)]),
    GridMap.parse(Buffer.from("0,1,0\n0,0,0\n")),
    GridMap.parse(new TextEncoder().encode("P1 3 2 0 1 0 0 0 0").buffer),
    GridMap.fromWalls(Uint8Array.from(walls), 3, 2),
    GridMap.fromWalls(Int32Array.of(0, 256, 0, 0, 0, 0), 3, 2),
    GridMap.fromWalls(walls.map(Boolean), 3, 2),
    GridMap.fromCosts(Float32Array.from(costs), 3, 2),
    GridMap.fromKinds(Uint8Array.from(walls), 3, 2, [{ cost: 1 }, { cost: 0 }]),
  ]) {
    assert.deepEqual([...map.toKinds().cells], walls);
    assert.equal(solve(map, "walker", { from: [0, 0], to: { x: 2, y: 0 } }).cost, 4);
  }
});

test("each part of a query has its effect", () => {
  const planner = new Planner(["S...G"]);
  const outcome = (query) => {
    const { status, cost } = planner.solve(query);
    return `${status} ${cost}`;
  };
  assert.equal(outcome({ from: [{ x: 0, y: 0 }, [3, 0, "any"]] }), "found 1");
  assert.equal(outcome({ blockers: [[0, 0]] }), "start_blocked null");
  assert.equal(outcome({ blockers: [[4, 0]] }), "goal_blocked null");
  assert.equal(outcome({ blockers: [[3, 0]], nearest: true }), "nearest 2");
  assert.equal(outcome({ stops: [[2, 0]] }), "unreachable null");
  assert.equal(outcome({ within: 1 }), "found 3");
  assert.equal(outcome({ within: 1, allies: [[3, 0]] }), "found 4");
  assert.equal(outcome({ maxCost: 3.5 }), "over_limit null");
  assert.equal(outcome({ maxCost: Infinity }), "found 4");
});

test("a planner notices each edit", () => {
  const map = GridMap.fromRows(["S.G", "..."]);
  const planner = new Planner(map);
  for (const [edit, cost] of [
    [() => map.setCells([1, 0], 1.5), 2.5],
    [() => map.setCells({ x: 1, y: 0, width: 1, height: 2 }, "wall"), null],
    [() => map.addLink([0, 0], [2, 0], 9), 9],
    [() => map.removeLinks([0, 0], [2, 0]), null],
    [() => map.setCells([1, 0], { cost: 1, arrow: "west" }), null],
    [() => map.setCells([1, 0], { cost: 1, arrow: "east" }), 2],
    [() => map.addFence([0, 0], [1, 0]), null],
    [() => map.removeFence([0, 0], [1, 0]), 2],
  ]) {
    edit();
    assert.equal(planner.solve().cost, cost, String(edit));
  }
  assert.deepEqual(map.cell([1, 0]), { cost: 1, arrow: "east" });
});

test("a paused search goes on to the same plan", () => {
  const planner = new Planner(GridMap.fromWalls(new Uint8Array(300 * 300), 300, 300), "knight");
  const query = { from: [0, 0], to: [299, 299] };
  let [answer, calls] = [null, 0];
  do answer = planner.solve({ ...query, workLimit: 2 });
  while (answer.status === "paused" && ++calls < 1e5);
  assert.ok(calls > 0);
  assert.deepEqual(answer, planner.solve(query));
});

test("fields, ranges and rows of a matrix", () => {
  const planner = new Planner(["...", ".#."]);
  const field = planner.field({ to: [2, 1] });
  assert.deepEqual([...field.costs()], [3, 2, 1, 4, -1, 0]);
  assert.deepEqual([...field.costs({ area: { x: 1, y: 0, width: 2, height: 1 } })], [2, 1]);
  assert.deepEqual([field.cost([0, 1]), field.cost([1, 1])], [4, null]);
  assert.deepEqual(field.next([0, 1]), {
    name: "step",
    x: 0,
    y: 0,
    pose: "default",
    cost: 1,
    direction: "north",
  });
  assert.equal(field.next([2, 1]), null);
  assert.equal(field.plan([0, 1]).moves.length, 4);
  assert.equal(field.plan([1, 1]).status, "unreachable");
  assert.deepEqual(planner.range({ from: [2, 1], maxCost: 1 }), [
    { x: 2, y: 0, cost: 1 },
    { x: 2, y: 1, cost: 0 },
  ]);
  assert.deepEqual([...planner.costs({ from: [0, 0], to: [{ x: 2, y: 1 }, [1, 1]] })], [3, -1]);

  const empty = planner.field({ from: [1, 1] });
  assert.equal(empty.status, "start_blocked");
  assert.deepEqual([...empty.costs()], Array(6).fill(-1));
  assert.deepEqual(planner.range({ from: [1, 1] }), []);
});

test("counts and reasons", () => {
  assert.equal(new Planner(["S..", "...", "..G"]).count(), 6n);
  const open = new Planner(GridMap.fromWalls(new Uint8Array(1600), 40, 40));
  assert.equal(open.count({ from: [0, 0], to: [39, 39] }), "overflow");
  assert.deepEqual(new Planner("S#G").why(), [{ x: 1, y: 0 }]);
  assert.deepEqual(new Planner("S.G").why(), []);
  assert.equal(new Planner("S.G", "knight").why(), null);
});

test("every built-in piece is made again by its text", () => {
  assert.ok(Piece.builtins.includes("domino"));
  for (const piece of Piece.builtins.map((name) => Piece.named(name))) {
    assert.deepEqual(Piece.parse(piece.text).poses, piece.poses);
  }
});

test("an error in a text has the library's message, line and column", () => {
  const fault = { name: "GridmoveError", status: "bad_input", line: 2, column: 9 };
  assert.throws(() => Piece.parse("piece p\nmove go bye 1,0"), { ...fault, message: /'by'/ });
  assert.throws(() => solve(["S........", "........?"]), { ...fault, message: /symbol '\?'/ });
});

test("misuse is a GridmoveError that says what is wrong, and spoils nothing", () => {
  const map = GridMap.fromRows("S..G");
  const planner = new Planner(map, "domino");
  for (const [misuse, message] of [
    [() => planner.solve({ to: [9, 0] }), /goal 9,0 is outside/],
    [() => planner.solve({ to: [0.5, 0] }), /x of to must be a whole number/],
    [() => planner.solve({ to: [2 ** 32, 0] }), /within 32 bits/],
    [() => planner.solve({ to: "1,0" }), /a place is \[x, y\]/],
    [() => planner.solve({ to: [1, 0, "vertcal"] }), /did you mean 'vertical'/],
    [() => planner.solve({ maxcost: 1 }), /unknown key "maxcost"/],
    [() => planner.solve({ maxCost: NaN }), /maxCost/],
    [() => planner.solve({ maxCost: -1 }), /maxCost/],
    [() => planner.solve({ blockers: [1, 0] }), /a cell of blockers/],
    [() => planner.solve(null), /query must be an object/],
    [() => new Planner("..").field(), /starts or goals/],
    [() => solve("S2G"), /add costs: true .* with legend: "2=1" or legend: "2=wall"/],
    [() => solve("S'G"), /with legend: "'=1"/],
    [() => GridMap.parse("0,-1\n0,0"), /with legend: "-1=1"/],
    [() => solve("S."), /there is no goal: give `to`, or mark it G/],
    [() => GridMap.fromRows("~", { legend: new Map() }), /legend must be/],
    [() => new Planner(map, "rok"), /did you mean 'rook'/],
    [() => new Planner({}), /must be a GridMap/],
    [() => new GridMap(), /not made with new/],
    [() => Piece.named("rook\0"), /NUL/],
    [() => GridMap.fromWalls([0, 0, 0], 2, 2), /has 3 items/],
    [() => GridMap.fromWalls(["0"], 1, 1), /each item of walls/],
    [() => GridMap.fromCosts([1, NaN], 2, 1), /cell 1,0.*NaN/],
    [() => GridMap.fromKinds(Uint8Array.of(1), 1, 1, [{ cost: 1 }]), /kind/],
    [() => map.setCells([0, 0], -2), /above 0/],
  ]) {
    assert.throws(misuse, (error) => error instanceof GridmoveError && message.test(error.message));
  }
  const wide = () => GridMap.fromWalls(new Uint8Array(2 ** 21), 2 ** 21, 1);
  assert.throws(wide, { status: "too_large" });
  assert.equal(planner.solve().cost, 2);
});
