// Vehicles that steer, lattices, metres, and costmaps that change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, Piece, Planner, solve } from "../dist/index.js";

const FRAME = { resolution: 0.25, origin: { x: -1, y: 2 } };
const hall = () => GridMap.fromWalls(new Uint8Array(40 * 40), 40, 40, FRAME);
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);

test("metres go to cells and back, and a shape covers the cells that it overlaps", () => {
  const map = hall();
  assert.deepEqual(map.cellAt({ x: -0.9, y: 2.1 }), { x: 0, y: 39 });
  assert.deepEqual(map.metres([0, 39]), { x: -0.875, y: 2.125 });
  assert.equal(
    map.cover([
      { x: 0.1, y: 3.1 },
      { x: 0.6, y: 3.2 },
    ]).length,
    3,
  );
  assert.equal(
    map.cover([
      { x: -5, y: 0 },
      { x: 20, y: 20 },
    ]).length,
    1600,
  );
  assert.throws(() => map.cellAt({ x: 99, y: 0 }), /outside/);
  assert.throws(() => GridMap.fromRows("..").metres([0, 0]), /without a resolution/);
});

test("a steering vehicle goes from yaw to yaw along a dense path in metres", () => {
  const map = hall();
  const planner = new Planner(map, "vehicle:1.2x0.8m,radius=1m");
  const from = { ...map.cellAt({ x: 1, y: 4 }), yaw: 0 };
  const to = { ...map.cellAt({ x: 6, y: 9 }), yaw: Math.PI / 2 };
  const { densePath, cost } = planner.solve({ from, to, densePath: "0.1m" });
  assert.equal(planner.cost({ from, to: [to.x, to.y, "90deg"] }), cost);
  near(densePath[0].xM, 1.125);
  near(densePath.at(-1).yM, 9.125);
  near(densePath.at(-1).yaw, Math.PI / 2);
  assert.deepEqual([densePath.at(-1).x, densePath.at(-1).y], [to.x, to.y]);
  densePath.slice(1).forEach(({ xM, yM }, i) => {
    assert.ok(Math.hypot(xM - densePath[i].xM, yM - densePath[i].yM) < 0.1 + 1e-9);
  });
  assert.ok(planner.cost({ from, to, tolerance: "1m", angleTolerance: 45 }) < cost);
  const back = planner.solve({ from, to: { ...from, x: from.x - 2 }, densePath: 1 });
  assert.ok(back.densePath.every(({ reverse }) => reverse));
  assert.throws(() => planner.solve({ from, to, densePath: "10cm" }), /densePath must be/);
});

test("among equally near places, the goal's heading can be kept", () => {
  const query = { to: [3, 0, "west"], nearest: true };
  const pose = (more) => solve("S.#.", "robot", { ...query, ...more }).moves.at(-1).pose;
  assert.deepEqual([pose(), pose({ keepHeading: true })], ["east", "west"]);
});

/** Four headings, each with one step ahead. */
function primitives(resolution) {
  const steps = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map(([x, y], heading) => {
    const yaw = ((heading * Math.PI) / 2).toFixed(4);
    return `primID: 0\nstartangle_c: ${heading}\nendpose_c: ${x} ${y} ${heading}
additionalactioncostmult: 1\nintermediateposes: 2\n0 0 ${yaw}\n${x * resolution} ${y * resolution} ${yaw}\n`;
  });
  return `resolution_m: ${resolution}\nnumberofangles: 4\ntotalnumberofprimitives: 4\n${steps.join("")}`;
}

test("a lattice is a piece, with or without a body, on a map of its resolution", () => {
  const map = hall();
  const point = Piece.parse(primitives(0.25), { map });
  assert.deepEqual(
    point.poses.map(({ angle }) => angle),
    [0, 90, 180, 270],
  );
  assert.equal(solve(map, point, { from: [5, 5], to: [9, 5] }).moves.length, 4);
  const corners = [
    [0.3, 0.1],
    [0.3, -0.1],
    [-0.3, -0.1],
    [-0.3, 0.1],
  ];
  for (const footprint of ["0.6x0.2m", corners]) {
    assert.equal(Piece.parse(primitives(0.25), { map, footprint }).poses[0].cells.length, 3);
  }
  assert.throws(() => Piece.parse(primitives(0.5), { map }), /resolution/);
});

test("an SBPL environment brings its ends, and its y runs down", () => {
  const map = GridMap.parse(`discretization(cells): 2 4\nobsthresh: 254\ncost_inscribed_thresh: 253
cost_possibly_circumscribed_thresh: 128\ncellsize(meters): 0.25\nnominalvel(mpersecs): 1.0
timetoturn45degsinplace(secs): 2.0\nstart(meters,rads): 0.1 0.1 1.5708
end(meters,rads): 0.1 0.8 1.5708\nenvironment:\n0 0\n0 0\n0 0\n0 0\n`);
  assert.deepEqual(map.cellAt({ x: 0.1, y: 0.8 }), { x: 0, y: 3 });
  const plan = solve(map, Piece.parse(primitives(0.25), { map }), { densePath: 1 });
  assert.deepEqual([plan.cost, plan.path.at(-1)], [750, [0, 3]]);
  near(plan.densePath[0].yaw, Math.PI / 2);
});

test("a window is pasted in one call, perhaps through a mask or sparing walls", () => {
  const map = GridMap.fromRows(["....", ".#.."]);
  const row = () => [0, 1, 2, 3].map((x) => map.cell([x, 1]).cost).join(" ");
  const area = { x: 0, y: 1, width: 3, height: 1 };
  for (const [patch, expected] of [
    [{ kind: 4, spareWalls: true }, "4 0 4 1"],
    [{ costs: [2, 3, 5], mask: [true, false, true] }, "2 0 5 1"],
    [{ cells: [900, 7, 7], kinds: { 7: 1, 900: "wall" } }, "0 1 1 1"],
    [{ costmap: Uint8Array.of(0, 252, 255) }, "1 3 0 1"],
    [{ costmap: Uint8Array.of(254, 0, 255), unknown: "free" }, "0 1 1 1"],
  ]) {
    map.paste({ area, ...patch });
    assert.equal(row(), expected);
  }
  assert.throws(() => map.paste({ area, costs: [1, 1] }), /costs has 2 items/);
  assert.throws(() => map.paste({ area, costs: [1, 1, 1], kind: 2 }), /just one of/);
  assert.throws(() => map.paste({ area, costs: [9, NaN, 1] }), /NaN/);
  assert.equal(row(), "0 1 1 1");
});

test("inflation follows the walls, in cells or in metres", () => {
  const map = GridMap.fromCostmap(Uint8Array.of(254, 0, 0, 0, 0), 5, 1, { resolution: 0.5 });
  const costs = () => [1, 2, 3].map((x) => map.cell([x, 0]).cost.toFixed(1)).join(" ");
  map.inflate(2, { decay: 1, weight: 1 });
  assert.equal(costs(), "1.4 1.1 1.0");
  map.inflate("1m", { decay: 2, weight: 1, inscribed: "0.5m" });
  assert.equal(costs(), "2.0 1.4 1.0");
  map.setCells([4, 0], "wall");
  assert.equal(costs(), "2.0 1.4 2.0");
  map.inflate(0);
  assert.equal(costs(), "1.0 1.0 1.0");
});
