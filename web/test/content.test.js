// What needs no browser: the help, the opening puzzle, and where the package runs.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { CLAUSES, FLOORS, STATEMENTS } from "../dist/app/help.js";
import { SAMPLES, sampleScene } from "../dist/app/samples.js";
import { makeMap } from "../dist/app/worker/problem.js";
import { Piece, Planner } from "../dist/gridmove/index.js";

test("every example of the help is valid", () => {
  const moves = CLAUSES.map(({ example }) => `move m by 1,0 ${example}`);
  const lines = [...STATEMENTS, FLOORS].map(({ example }) => example);
  const piece = Piece.parse([...lines, ...moves].join("\n"));
  assert.equal(piece.counters.length, 2);
});

test("on the opening puzzle, a wall on the route leaves a way round", () => {
  const { grid, piece, from, to } = sampleScene(SAMPLES[0]);
  const planner = new Planner(makeMap(grid), piece.name);
  const between = planner.solve({ from, to }).path.slice(2, -2);
  const fatal = between.filter((cell) => planner.cost({ from, to, blockers: [cell] }) === null);
  assert.deepEqual(fatal, []);
});

test("only workers load the package, so no search freezes the page", () => {
  const app = new URL("../dist/app/", import.meta.url);
  const loads = (name) => /from ".*\/(gridmove|worker)\//.test(readFileSync(new URL(name, app)));
  const users = readdirSync(app, { recursive: true }).filter(
    (name) => name.endsWith(".js") && loads(name),
  );
  assert.ok(users.length > 0);
  assert.deepEqual(
    users.filter((name) => !name.startsWith("worker")),
    [],
  );
});
