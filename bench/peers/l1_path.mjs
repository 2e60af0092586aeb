// l1-path-finder for the walker, prepared and warmed off the clock. job.hpp describes the exchange.
import { readFileSync } from "node:fs";
import process from "node:process";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";

/** @type {(line: string) => number[]} */
const numbers = (line) => line.split(" ").map(Number);

const lines = readFileSync(0, "utf8").trimEnd().split("\n");
const [width, height] = numbers(lines[0]);
const queries = lines.slice(height + 1).map(numbers);

// The planner may leave the array, so a border of walls keeps it on the map.
const walls = ndarray(new Uint8Array((width + 2) * (height + 2)).fill(1), [width + 2, height + 2]);
for (let y = 0; y < height; y++)
  for (let x = 0; x < width; x++) walls.set(x + 1, y + 1, Number(lines[y + 1][x] === "0"));
const planner = createPlanner(walls);

/** @type {() => number[]} */
const solveAll = () => queries.map(([x, y, u, v]) => planner.search(x + 1, y + 1, u + 1, v + 1, []));

const costs = solveAll();
let seconds = Infinity;
for (let runs = 0, spent = 0; runs < 9 && spent < (runs < 3 ? 0.15 : 0.03); runs++) {
  const began = process.cpuUsage();
  solveAll();
  const { user, system } = process.cpuUsage(began);
  seconds = Math.min(seconds, (user + system) / 1e6);
  spent += (user + system) / 1e6;
}
process.stdout.write([...costs, seconds, ""].join("\n"));
