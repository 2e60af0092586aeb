// Serves the built page on localhost and drives it in a browser, as a visitor would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { startChromium } from "../../js/test/browsers.js";
import { Camera } from "../dist/app/board/camera.js";

export const WIDE = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

export const ROOM = "S....\n.....\n....G\n";
export const HALL = "S...G\n.....\n";

export async function startSite(startBrowser = startChromium) {
  const script = fileURLToPath(new URL("../server.js", import.meta.url));
  const server = spawn(process.execPath, [script, "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
  const browser = await startBrowser();
  return {
    async visit(device = WIDE, fragment = "") {
      const context = await browser.newContext(device);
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

/** Gives a function that declares a test, each of which has a new visitor to one site. */
export function visits(startBrowser) {
  let site;
  before(async () => (site = await startSite(startBrowser)));
  after(() => site.stop());
  return (name, steps, { device = WIDE, fragment = "" } = {}) =>
    test(name, async () => {
      const visitor = await site.visit(device, fragment);
      try {
        await steps(visitor, visitor.page);
      } finally {
        await visitor.page.context().close();
      }
      assert.deepEqual(visitor.faults, []);
    });
}

class Visitor {
  /** Script errors, refusals by the page's security policy, and requests to anywhere else. */
  faults = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && this.faults.push(line.text()));
    page.on(
      "request",
      (sent) =>
        sent
          .url()
          .replace(/^blob:/, "")
          .startsWith(url) || this.faults.push(sent.url()),
    );
  }

  async settle() {
    await this.page.waitForSelector("body[data-ready] #answer[aria-busy=false]");
  }

  async text(id) {
    await this.settle();
    return this.page.textContent(`#${id}`);
  }

  /** Waits until an element says this. */
  async expect(id, text) {
    const says = ([id, text]) =>
      document.querySelector("body[data-ready] #answer[aria-busy=false]") &&
      document.getElementById(id).textContent === text;
    await this.page.waitForFunction(says, [id, text], { timeout: 20_000 }).catch(async () => {
      assert.equal(await this.page.textContent(`#${id}`), text);
    });
  }

  answer(headline) {
    return this.expect("headline", headline);
  }

  async sample(label) {
    await this.page.locator("#samples").getByRole("button", { name: label, exact: true }).click();
    await this.settle();
  }

  /** Begins to play, and waits until the keys are the game's. */
  async play() {
    await this.page.click("#try");
    await this.page.locator("#headline", { hasText: /^You 0, / }).waitFor({ state: "attached" });
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Puts the walker on a map whose costs are easy to tell by eye. */
  async walk(map) {
    await this.page.selectOption("#piece", "walker");
    await this.open({ "map.txt": map });
    await this.notice(/map.txt: Read as/);
  }

  /** Waits for a notice that matches, and dismisses it. */
  async notice(pattern) {
    await this.page.locator("#notice:visible", { hasText: pattern }).waitFor();
    await this.page.click("#dismiss");
  }

  /** Where a cell is on the screen, while the whole map is shown. */
  async pointOf(x, y, z = 0) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const box = await this.page.locator("#board").boundingBox();
    const side = async (id) => Number(await this.page.inputValue(`#${id}`));
    const camera = new Camera();
    camera.map = {
      width: await side("width"),
      height: await side("height"),
      layers: await side("layers"),
    };
    camera.screen = box;
    camera.fit();
    const point = camera.pointOf({ x, y, z });
    return [box.x + point.x, box.y + point.y];
  }

  async click(...cell) {
    await this.page.mouse.click(...(await this.pointOf(...cell)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.pointOf(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(...to)));
    await this.page.mouse.up();
  }

  /** The pixels of the canvas around a cell's centre, as text. */
  async look(...cell) {
    await this.settle();
    return this.page.evaluate(
      async ([x, y]) => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const canvas = document.getElementById("board");
        const { left, top } = canvas.getBoundingClientRect();
        return canvas
          .getContext("2d")
          .getImageData(x - left - 12, y - top - 12, 24, 24)
          .data.join();
      },
      await this.pointOf(...cell),
    );
  }

  /** Chooses some files together, given by name. */
  async open(files) {
    const mimeType = "application/octet-stream";
    await this.page.setInputFiles(
      "#file",
      Object.entries(files).map(([name, data]) => ({ name, mimeType, buffer: Buffer.from(data) })),
    );
  }

  async share() {
    await this.page.click("#share");
    await this.notice(/link/i);
    return this.page.url();
  }
}
