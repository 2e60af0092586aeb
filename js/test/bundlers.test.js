// Runs test/app in Chromium, on the installed package: through each Vite with no configuration,
// and with no bundler at all.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { startChromium } from "./browsers.js";
import { installPackage } from "./install.js";
import { root } from "./paths.js";

const { folder } = installPackage();
cpSync(join(root, "js/test/app"), folder, { recursive: true });

let browser;
before(async () => (browser = await startChromium()));
after(() => browser.close());

async function expectAnswers(server) {
  const page = await browser.newPage();
  try {
    const fault = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(server.resolvedUrls.local[0]);
    const shown = await Promise.race([fault, page.textContent("output:not(:empty)")]);
    assert.deepEqual(JSON.parse(shown), { inPage: 3, inWorker: 5, onTiled: 4 });
  } finally {
    await page.close();
    await server.close();
  }
}

const local = { host: "127.0.0.1", port: 0 };
const settings = () => ({ root: folder, logLevel: "error", server: local, preview: local });

for (const version of [5, 6, 7]) {
  test(`Vite ${version} builds it`, async () => {
    const vite = await import(`vite${version}`);
    await vite.build(settings());
    await expectAnswers(await vite.preview(settings()));
  });

  test(`Vite ${version} serves it while developing`, async () => {
    const vite = await import(`vite${version}`);
    await expectAnswers(await (await vite.createServer(settings())).listen());
  });
}

test("a page and a worker import it by its path, with no bundler", async () => {
  const site = join(folder, "plain");
  cpSync(join(root, "js/test/app"), site, { recursive: true });
  cpSync(join(folder, "node_modules/gridmove/dist"), join(site, "gridmove"), { recursive: true });
  for (const script of ["main.js", "worker.js"].map((name) => join(site, name))) {
    const code = readFileSync(script, "utf8");
    writeFileSync(script, code.replace('"gridmove"', '"./gridmove/index.js"'));
  }
  const { preview } = await import("vite7"); // which only serves files
  await expectAnswers(await preview({ ...settings(), build: { outDir: site } }));
});
