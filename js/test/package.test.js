// Packs the package, installs it outside the checkout, and uses it as a stranger would.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installPackage } from "./install.js";
import { root } from "./paths.js";

const { folder, run } = installPackage();
for (const name of ["examples", "pieces"]) {
  cpSync(join(root, name), join(folder, name), { recursive: true });
}

function runModule(code) {
  writeFileSync(join(folder, "example.mjs"), code);
  return run(process.execPath, "example.mjs");
}

test("it solves both contest puzzles", () => {
  const printed = runModule(`
    import { solve } from "gridmove";
    const castle = [".X.", ".X.", "..."];
    console.log(solve(castle, "rook", { from: [0, 0], to: [2, 0] }).cost);
    const board = [[0,0,0,1,1], [0,0,0,1,0], [0,1,0,1,1], [1,1,0,0,1], [0,0,0,0,0]];
    console.log(solve(board, "domino", { from: [0, 0], to: [4, 4] }).cost);`);
  assert.equal(printed, "3\n7\n");
});

test("require works, with and without Node's own loading of ES modules", () => {
  const program = `console.log(require("gridmove").solve(["S..G"], "rook").cost)`;
  writeFileSync(join(folder, "required.cjs"), program);
  assert.equal(run(process.execPath, "required.cjs"), "1\n");
  if (!process.features.require_module) return;
  assert.equal(run(process.execPath, "--no-experimental-require-module", "required.cjs"), "1\n");
  const shared = `
    import { createRequire } from "node:module";
    import { GridMap } from "gridmove";
    console.log(createRequire(import.meta.url)("gridmove").GridMap === GridMap);`;
  assert.equal(runModule(shared), "true\n");
});

test("esbuild bundles it with no options, for a browser or for Node", () => {
  const program = `import { solve } from "gridmove"; console.log(solve(["S..G"]).cost);`;
  writeFileSync(join(folder, "entry.js"), program);
  for (const flags of [[], ["--platform=node"], ["--minify", "--target=es2020"]]) {
    const esbuild = join(root, "js/node_modules/esbuild/bin/esbuild");
    run(esbuild, "entry.js", "--bundle", "--outfile=out/bundle.cjs", ...flags);
    assert.equal(run(process.execPath, "out/bundle.cjs"), "3\n");
  }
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
    // @ts-expect-error a place has two numbers
    planner.solve({ to: [2] });`;
  writeFileSync(join(folder, "typed.mts"), program);
  writeFileSync(join(folder, "typed.cts"), program);
  const flags = "--noEmit --strict --module node16 --target es2022 --lib es2022".split(" ");
  run(join(root, "js/node_modules/.bin/tsc"), ...flags, "typed.mts", "typed.cts");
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
