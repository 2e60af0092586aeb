import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PHONE, startSite, WIDE } from "./browser.js";

/** People keep links, so this one must open for ever. Never regenerate it. */
const PINNED_LINK =
  "#v1.eJxN0M9OhDAQBnDUm0_RfF4nG1jdy9x8DvFQYHZphJa0s7IN4d0NYtTbfL9k_mQWqNNBwHg1k_NeOpNa8QLCJb" +
  "oOvGB2nfbgF0Iv7tIr-Ej4cL5L4LcFKY9NGMA4gNCGpOBqpX_-9Ovl5nt5PJz-QkWwMYYZDLFJsb6vhMlJK9t-lZuC" +
  "92zaaJvapzyOojEbOwy1H8OnmNReVQcxTTYVlbXHSjjHMG4TbuCSkL8PgIYfet6JMIW0PcD6vDX1YhWs8SqEuc_gsx" +
  "2SrI_FXVEU9w_FF5D5XvE";

const ROOM = "S....\n.....\n....G\n";
const HALL = "S...G\n.....\n";

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

function visit(name, steps, device = WIDE, fragment = "") {
  test(name, async () => {
    const visitor = await site.visit(device, fragment);
    await steps(visitor, visitor.page);
    await visitor.leave();
  });
}

async function expectAnswer(visitor, headline) {
  assert.equal(await visitor.text("headline"), headline);
}

/** Puts the walker on a map whose costs are easy to tell by eye. */
async function walk(visitor, map) {
  await visitor.page.selectOption("#piece", "walker");
  await visitor.open("map.txt", map);
  await visitor.notice(/map.txt: read as/);
}

visit("it opens on the robot puzzle, and each sample has a plan", async (visitor, page) => {
  assert.equal(await page.inputValue("#piece"), "domino");
  await expectAnswer(visitor, "Cost 28");
  const costs = { Rook: 11, Ice: 5, "Rolling block": 17, Warehouse: 75 };
  for (const [name, cost] of Object.entries(costs)) {
    await page.getByRole("button", { name, exact: true }).click();
    await expectAnswer(visitor, `Cost ${cost}`);
  }
});

visit(
  "painting changes the cost, and the page says why there is no route",
  async (visitor, page) => {
    await walk(visitor, HALL);
    await expectAnswer(visitor, "Cost 4");
    await visitor.click(2, 0);
    await expectAnswer(visitor, "Cost 6");
    await visitor.click(2, 1);
    await expectAnswer(visitor, "No route");
    assert.match(await visitor.text("detail"), /Remove the marked wall at 2, [01]/);
    await page.click("#undo");
    await expectAnswer(visitor, "Cost 6");
    await page.check("[value=terrain]");
    await visitor.click(2, 1);
    await expectAnswer(visitor, "Cost 8");
  },
);

visit("the plan follows a drag, plays, and has a heat map", async (visitor, page) => {
  await walk(visitor, ROOM);
  await page.mouse.move(...(await visitor.pointOf(4, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await visitor.pointOf(3, 1)));
  await expectAnswer(visitor, "Cost 4");
  await page.mouse.move(...(await visitor.pointOf(2, 0)));
  await page.mouse.up();
  await expectAnswer(visitor, "Cost 2");

  await page.click("#forward");
  assert.equal(await visitor.text("position"), "1 / 2");
  await page.click("#play");
  await page.locator("#position", { hasText: "2 / 2" }).waitFor();

  const colour = async () => {
    const [x, y] = await visitor.pointOf(4, 1);
    return page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  };
  const plain = await colour();
  await page.check("#heat");
  assert.equal(await visitor.text("heat-highest"), "6");
  assert.notDeepEqual(await colour(), plain);
});

visit("a broken piece file is marked at its line, and can be mended", async (visitor, page) => {
  await walk(visitor, ROOM);
  await page.fill("#piece-text", "piece mine\nsymmetry all\nmove go bye 1,0 ride\n");
  await expectAnswer(visitor, "No piece");
  assert.match(await visitor.text("piece-message"), /^Line 3, column 9: expected 'by'/);
  assert.equal(await page.textContent("#gutter mark"), "3");
  await page.fill("#piece-text", "piece mine\nsymmetry all\nmove go by 1,0 ride\n");
  await expectAnswer(visitor, "Cost 2");
  assert.equal(await visitor.text("piece-message"), "");
});

visit("a shared link brings back the whole scene", async (visitor, page) => {
  const text = "piece dear\nsymmetry all\nmove go by 1,0 cost 7\n";
  await walk(visitor, HALL);
  await visitor.click(2, 0);
  await page.fill("#piece-text", text);
  await page.check("#heat");
  const link = await visitor.share();
  await page.goto("about:blank");
  await page.goto(link);
  await expectAnswer(visitor, "Cost 42");
  assert.equal(await page.inputValue("#piece-text"), text);
  assert.ok(await page.isChecked("#heat"));
  await page.reload();
  await expectAnswer(visitor, "Cost 42");
});

visit(
  "a link of version 1 opens",
  async (visitor, page) => {
    await expectAnswer(visitor, "Cost 6.5");
    assert.equal(await visitor.text("title"), "A pinned scene");
    assert.equal(await page.inputValue("#to-pose"), "any");
    assert.deepEqual([await page.isChecked("#heat"), await page.isChecked("#why")], [true, false]);
  },
  WIDE,
  PINNED_LINK,
);

visit(
  "a damaged link or file gives a message and leaves the scene alone",
  async (visitor, page) => {
    await walk(visitor, ROOM);
    const before = await visitor.share();
    for (const [harm, message] of [
      [() => page.goto(site.url + PINNED_LINK.slice(0, -9)), /link: it is damaged/],
      [() => page.goto(site.url + PINNED_LINK.replace("v1", "v9")), /format version 9/],
      [() => visitor.open("a.txt", "...\n.?.\n"), /a.txt: line 2, column 2: unknown symbol/],
      [
        () => visitor.open("b.png", Buffer.from("\x89PNG\r\n\x1a\n?", "latin1")),
        /image is damaged/,
      ],
      [() => visitor.open("c.piece", "piece c\nmoove"), /c.piece: line 2/],
      [() => visitor.open("d.txt", ""), /Could not open d.txt/],
    ]) {
      await harm();
      await visitor.notice(message);
      assert.equal(await visitor.share(), before);
    }
  },
);

visit("names from files and links stay text, and an image opens", async (visitor, page) => {
  const name = "<b id=made>bold<b> & co.png";
  await visitor.open(
    name,
    readFileSync(new URL("../../tests/formats/files/grey.png", import.meta.url)),
  );
  await visitor.notice(/<b id=made>.*read as an image/);
  await visitor.share();
  await page.reload();
  assert.equal(await visitor.text("title"), name);
  assert.equal(await page.locator("#made").count(), 0);
});

visit("a piece for hexagons shifts the odd rows, for painting too", async (visitor, page) => {
  await walk(visitor, "S.G\n...\n");
  await page.selectOption("#piece", "hex");
  await visitor.settle();
  const [left, y] = await visitor.pointOf(0, 1);
  const [right] = await visitor.pointOf(1, 1);
  // On a square grid, this point is in cell 1, 1.
  await page.mouse.click(left + 0.6 * (right - left), y);
  await page.locator("#readout", { hasText: "0, 1 · wall" }).waitFor();
});

visit("it works by keyboard", async (visitor, page) => {
  await walk(visitor, HALL);
  await page.focus("#board");
  for (const [keys, headline] of [
    ["ArrowRight ArrowRight Space", "Cost 6"],
    ["ArrowDown g", "Cost 3"],
    ["ArrowLeft s", "Cost 1"],
    ["Control+z", "Cost 3"],
  ]) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await expectAnswer(visitor, headline);
  }
});

visit(
  "it works by touch, at a phone's width",
  async (visitor, page) => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
    await walk(visitor, HALL);
    await page.touchscreen.tap(...(await visitor.pointOf(2, 0)));
    await expectAnswer(visitor, "Cost 6");

    const screen = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const points = await Promise.all(cells.map((cell) => visitor.pointOf(...cell)));
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [4, 0]);
    await touch("touchMove", [3, 1]);
    await touch("touchEnd");
    await expectAnswer(visitor, "Cost 4");

    // The first finger of a pinch leaves no wall.
    await touch("touchStart", [2, 1]);
    await expectAnswer(visitor, "No route");
    await touch("touchStart", [2, 1], [4, 0]);
    await touch("touchEnd");
    await expectAnswer(visitor, "Cost 4");
  },
  PHONE,
);

visit("a large map is solved off the page's thread", async (visitor, page) => {
  const rows = Array(2000).fill(".".repeat(2000)).join("\n");
  await walk(visitor, `S${rows.slice(1, -1)}G`);
  await expectAnswer(visitor, "Cost 3998");
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.deepEqual(
    loaded.filter((name) => name.includes("/gridmove/")),
    [],
  );

  // Leaving in the middle of its heat map must not bring that into the next scene.
  await page.check("#heat");
  await page.getByRole("button", { name: "Ice", exact: true }).click();
  await expectAnswer(visitor, "Cost 5");
  assert.ok(Number(await visitor.text("heat-highest")) < 100);
});
