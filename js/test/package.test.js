// Packs the package, installs it outside the checkout, and uses it as a stranger would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gridmove-"));

function run(command, ...args) {
  return execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

function runModule(code) {
  writeFileSync(join(folder, "example.mjs"), code);
  return run(process.execPath, "example.mjs");
}

before(() => {
  // The other tests are using dist/, so this must not build it again.
  const archive = run("npm", "pack", "--silent", "--ignore-scripts", join(root, "js")).trim();
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  for (const name of ["examples", "pieces"]) {
    cpSync(join(root, name), join(folder, name), { recursive: true });
  }
});
after(() => rmSync(folder, { recursive: true }));

test("it solves both founding puzzles", () => {
  const printed = runModule(`
    import { solve } from "gridmove";
    const castle = [".X.", ".X.", "..."];
    console.log(solve(castle, "rook", { from: [0, 0], to: [2, 0] }).cost);
    const board = [[0,0,0,1,1], [0,0,0,1,0], [0,1,0,1,1], [1,1,0,0,1], [0,0,0,0,0]];
    console.log(solve(board, "domino", { from: [0, 0], to: [4, 4] }).cost);`);
  assert.equal(printed, "3\n7\n");
});

test("its types accept a right program and refuse a wrong one", () => {
  const program = `
    import { GridMap, Planner, type Move } from "gridmove";
    using planner = new Planner(GridMap.fromRows(["S.G"]), "rook");
    const answer = planner.solve({ to: [2, 0] });
    export const moves: Move[] = answer.moves;
    export const cost: number = answer.status === "found" ? answer.cost : -1;
    // @ts-expect-error there may be no plan
    export const unchecked: number = answer.cost;
    // @ts-expect-error a place is not a string
    planner.solve({ to: "2,0" });`;
  writeFileSync(join(folder, "typed.mts"), program);
  const flags = "--noEmit --strict --module nodenext --target es2022 --lib es2022".split(" ");
  run(join(root, "js/node_modules/.bin/tsc"), ...flags, "typed.mts");
});

// Each js block of the manual is a module. A comment after console.log() is the line it prints.
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith(".md") && existsSync(join(root, page)))
  .flatMap((page) =>
    [...readFileSync(join(root, page), "utf8").matchAll(/^ *```js\b.*\n([^]*?)^ *```$/gm)].map(
      ([, code], index) => ({ name: `example ${index + 1} of ${page}`, code }),
    ),
  );

test("the manual has examples", () => assert.ok(examples.length > 0));
for (const { name, code } of examples) {
  test(name, () => {
    const promised = [...code.matchAll(/console\.log\(.*\); *\/\/ (.*)/g)].map(([, line]) => line);
    const printed = runModule(code).split("\n");
    assert.deepEqual(
      printed.filter((line) => promised.includes(line)),
      promised,
      `it printed:\n${printed.join("\n")}`,
    );
  });
}
