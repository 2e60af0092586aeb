// Serves the built page on localhost and drives it in Chromium, as a visitor would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Camera } from "../dist/app/board/camera.js";

const { chromium } = createRequire(new URL("../../js/", import.meta.url))("playwright-core");

export const WIDE = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export async function startSite() {
  const script = fileURLToPath(new URL("../server.js", import.meta.url));
  const server = spawn(process.execPath, [script, "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-gpu"], // an emulated one is slower than none
  });
  return {
    url,
    async visit(device = WIDE, fragment = "") {
      const context = await browser.newContext(device);
      await context.grantPermissions(["clipboard-read", "clipboard-write"]);
      const visitor = new Visitor(await context.newPage(), url);
      await visitor.page.goto(url + fragment);
      await visitor.settle();
      return visitor;
    },
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}

class Visitor {
  /** Script errors, refusals by the page's security policy, and requests to anywhere else. */
  faults = [];

  constructor(page, url) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && this.faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(url) || this.faults.push(sent.url()));
  }

  async settle() {
    await this.page.waitForSelector("body[data-ready] #answer[aria-busy=false]");
  }

  async text(id) {
    await this.settle();
    return this.page.textContent(`#${id}`);
  }

  /** Waits for a notice that matches, and dismisses it. */
  async notice(pattern) {
    await this.page.locator("#notice:visible", { hasText: pattern }).waitFor();
    await this.page.click("#dismiss");
  }

  /** Where a cell is on the screen, while the whole map is shown. */
  async pointOf(x, y) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const box = await this.page.locator("#board").boundingBox();
    const side = async (id) => Number(await this.page.inputValue(`#${id}`));
    const camera = new Camera();
    camera.map = { width: await side("width"), height: await side("height") };
    camera.screen = box;
    camera.fit();
    const point = camera.pointOf({ x, y });
    return [box.x + point.x, box.y + point.y];
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.pointOf(x, y)));
  }

  async open(name, content) {
    const buffer = Buffer.from(content);
    await this.page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer });
  }

  async share() {
    await this.page.click("#share");
    await this.notice(/Link copied/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
