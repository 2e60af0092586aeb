// Sets the package beside PathFinding.js's A* on maps of 512x512, and checks that the costs agree.
//
// Both give a whole plan. A PathFinding.js search spoils its grid, so its manual has each query
// clone one. The first ratio leaves that clone out, and the second counts it.

import PF from "pathfinding";
import { GridMap, Planner } from "../dist/index.js";
import { seeded } from "../test/random.js";

const SIDE = 512;
const GOAL = 20;
const MIN_ROUNDS = 2;
const MIN_MS = 1000;

function scattered(below) {
  return Uint8Array.from({ length: SIDE * SIDE }, () => below(100) < 25);
}

/** Rooms of 31x31, with a door three cells wide in most of their walls. */
function rooms(below) {
  const walls = Uint8Array.from(
    { length: SIDE * SIDE },
    (_, i) => i % 32 === 31 || Math.floor(i / SIDE) % 32 === 31,
  );
  const openDoor = (first, step) => {
    const at = below(29);
    if (below(5) > 0) for (let i = at; i < at + 3; i++) walls[first + i * step] = 0;
  };
  for (let y = 0; y < SIDE; y += 32) {
    for (let x = 0; x < SIDE; x += 32) {
      openDoor(y * SIDE + x + 31, SIDE);
      openDoor((y + 31) * SIDE + x, 1);
    }
  }
  return walls;
}

function randomQueries(walls, below, count) {
  const freeCell = () => {
    const i = below(walls.length);
    return walls[i] ? freeCell() : [i % SIDE, Math.floor(i / SIDE)];
  };
  return Array.from({ length: count }, () => ({ from: freeCell(), to: freeCell() }));
}

function timed(work) {
  const began = performance.now();
  const result = work();
  return [performance.now() - began, result];
}

/** The time includes making the map and the planner. */
function runOurs(walls, piece, queries) {
  const [time, costs] = timed(() => {
    const map = GridMap.fromWalls(walls, SIDE, SIDE);
    const planner = new Planner(map, piece);
    const found = queries.map((query) => planner.solve(query).cost);
    planner.free();
    map.free();
    return found;
  });
  return { time, costs };
}

function runTheirs(grid, finder, queries) {
  const run = { time: 0, cloning: 0, costs: [] };
  for (const { from, to } of queries) {
    const [cloning, copy] = timed(() => grid.clone());
    const [time, path] = timed(() => finder.findPath(...from, ...to, copy));
    run.time += time;
    run.cloning += cloning;
    run.costs.push(path.length > 0 ? PF.Util.pathLength(path) : null);
  }
  return run;
}

/** Either side runs for long enough that the engine has optimised its code. */
function bestRound(run) {
  const rounds = [];
  const until = performance.now() + MIN_MS;
  while (rounds.length < MIN_ROUNDS || performance.now() < until) rounds.push(run());
  return rounds.reduce((a, b) => (b.time < a.time ? b : a));
}

function checkAgreement(queries, ours, theirs) {
  queries.forEach((query, i) => {
    const [a, b] = [ours.costs[i] ?? -1, theirs.costs[i] ?? -1];
    if (Math.abs(a - b) > 1e-6 * Math.abs(b)) {
      throw new Error(`${JSON.stringify(query)} costs ${a} here and ${b} in PathFinding.js`);
    }
  });
}

function printRow(name, ...columns) {
  console.log(name.padEnd(20) + columns.map((column) => column.padStart(16)).join(""));
}

const count = Number(process.argv[2] ?? 30);
if (!Number.isInteger(count) || count < 1) {
  console.error("usage: js/bench/run [QUERIES]");
  process.exit(2);
}

const DIAGONALS = {
  walker: PF.DiagonalMovement.Never,
  octile: PF.DiagonalMovement.OnlyWhenNoObstacles,
};
const ratios = [];

console.log(`Node ${process.version}, ${SIDE}x${SIDE}, ${count} queries, the best round of each`);
printRow("ms a query", "gridmove", "PathFinding.js", "ratio", "with its clone");
for (const makeWalls of [scattered, rooms]) {
  const below = seeded(1);
  const walls = makeWalls(below);
  const queries = randomQueries(walls, below, count);
  const grid = new PF.Grid(SIDE, SIDE);
  walls.forEach((wall, i) => grid.setWalkableAt(i % SIDE, Math.floor(i / SIDE), !wall));

  for (const [piece, diagonalMovement] of Object.entries(DIAGONALS)) {
    const finder = new PF.AStarFinder({ diagonalMovement });
    const theirs = bestRound(() => runTheirs(grid, finder, queries));
    const ours = bestRound(() => runOurs(walls, piece, queries));
    checkAgreement(queries, ours, theirs);
    const ratio = [theirs.time / ours.time, (theirs.time + theirs.cloning) / ours.time];
    ratios.push(ratio);
    printRow(
      `${makeWalls.name}, ${piece}`,
      ...[ours, theirs].map(({ time }) => (time / count).toFixed(3)),
      ...ratio.map((times) => `${times.toFixed(1)}x`),
    );
  }
}
const mean = (column) => ratios.reduce((all, row) => all * row[column], 1) ** (1 / ratios.length);
printRow("geometric mean", "", "", `${mean(0).toFixed(1)}x`, `${mean(1).toFixed(1)}x`);
console.log(`All costs agree. The goal is ${GOAL}x.`);
