// Packs the package and installs it in a new folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./paths.js";

export function installPackage() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gridmove-")));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  // The other tests are using dist/, so this must not build it again.
  const archive = run("npm", "pack", "--silent", "--ignore-scripts", join(root, "js")).trim();
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  return { folder, run };
}
