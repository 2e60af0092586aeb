// Editing a scene and reading its answer.

import assert from "node:assert/strict";
import { HALL, PHONE, ROOM, visits } from "./browser.js";

const visit = visits();

visit(
  "painting changes the cost, and the page says why there is no route",
  async (visitor, page) => {
    await visitor.walk(HALL);
    await visitor.answer("Cost 4");
    await visitor.click(2, 0);
    await visitor.answer("Cost 6");
    await visitor.click(2, 1);
    await visitor.answer("No route");
    assert.match(await visitor.text("detail"), /Remove the marked wall at 2, [01]/);
    await page.click("#undo");
    await visitor.answer("Cost 6");
    await page.check("[value=terrain]");
    await visitor.click(2, 1);
    await visitor.answer("Cost 8");
  },
);

visit("the plan follows a drag, and plays", async (visitor, page) => {
  await visitor.walk(ROOM);
  await page.mouse.move(...(await visitor.pointOf(4, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await visitor.pointOf(3, 1)));
  await visitor.answer("Cost 4");
  await page.mouse.move(...(await visitor.pointOf(2, 0)));
  await page.mouse.up();
  await visitor.answer("Cost 2");

  await page.click("#forward");
  assert.equal(await visitor.text("position"), "1 / 2");
  await page.click("#play");
  await page.locator("#position", { hasText: "2 / 2" }).waitFor();
});

visit(
  "dragging the piece part of the way through moves the start, and paints nothing",
  async (visitor, page) => {
    await visitor.walk(HALL);
    await page.click("#forward");
    await page.click("#forward");
    await visitor.drag([2, 0], [2, 1]);
    await visitor.answer("Cost 3");
    await page.click("#undo");
    await visitor.answer("Cost 4");
  },
);

visit(
  "the heat map shows terrain and what is not reached, and lets the plan play on",
  async (visitor, page) => {
    await visitor.walk("S...G#.\n.....#.\n");
    await page.check("[value=terrain]");
    await visitor.click(0, 1);
    await page.click("#forward");
    const plain = [await visitor.look(2, 1), await visitor.look(6, 1)];
    await page.check("#heat");
    await visitor.expect("heat-highest", "5");
    assert.equal(await visitor.text("position"), "1 / 4");
    assert.notEqual(await visitor.look(2, 1), plain[0]);
    assert.notEqual(await visitor.look(6, 1), plain[1]);
    assert.match(await visitor.text("heat-key"), /not reached/);
    // Both cost 3 to reach, and only the first is terrain.
    assert.notEqual(await visitor.look(0, 1), await visitor.look(2, 1));

    await visitor.sample("Rolling block");
    await page.mouse.move(...(await visitor.pointOf(13, 3)));
    await visitor.answer("Cost 17");
    await page.locator("#readout", { hasText: "17 from the start" }).waitFor();
    assert.match(await visitor.text("heat-meaning"), /the goal's pose, upright/);
  },
);

visit("the editor explains the line that the caret is on", async (visitor, page) => {
  await page.fill("#piece-text", "piece p\nsymmetry all\nmove go by 1,0 slide while ~");
  assert.match(await visitor.text("line-help"), /until it is blocked.*only while it is on/);
  await visitor.press("ArrowUp");
  assert.match(await visitor.text("line-help"), /^symmetry all/);
  await page.click("#language summary");
  assert.match(await page.innerText("#language"), /touch k then key = 1/);
});

visit("a broken piece file is marked at its line, and can be mended", async (visitor, page) => {
  await visitor.walk(ROOM);
  await page.fill("#piece-text", "piece mine\nsymmetry all\nmove go bye 1,0 ride\n");
  await visitor.answer("No piece");
  assert.match(await visitor.text("piece-message"), /^Line 3, column 9: expected 'by'/);
  assert.equal(await page.textContent("#gutter mark"), "3");
  await page.fill("#piece-text", "piece mine\nsymmetry all\nmove go by 1,0 ride\n");
  await visitor.answer("Cost 2");
  assert.equal(await visitor.text("piece-message"), "");
});

visit("a piece for hexagons shifts the odd rows, for painting too", async (visitor, page) => {
  await visitor.walk("S.G\n...\n");
  await page.selectOption("#piece", "hex");
  await visitor.settle();
  const [left, y] = await visitor.pointOf(0, 1);
  const [right] = await visitor.pointOf(1, 1);
  // On a square grid, this point is in cell 1, 1.
  await page.mouse.click(left + 0.6 * (right - left), y);
  await page.locator("#readout", { hasText: "0, 1 · wall" }).waitFor();
});

visit("it works by keyboard", async (visitor, page) => {
  await visitor.walk(HALL);
  await page.focus("#board");
  for (const [keys, headline] of [
    ["ArrowRight ArrowRight Space", "Cost 6"],
    ["ArrowDown g", "Cost 3"],
    ["ArrowLeft s", "Cost 1"],
    ["Control+z", "Cost 3"],
  ]) {
    await visitor.press(keys);
    await visitor.answer(headline);
  }
});

visit(
  "it works by touch, at a phone's width",
  async (visitor, page) => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
    await visitor.walk(HALL);
    await page.touchscreen.tap(...(await visitor.pointOf(2, 0)));
    await visitor.answer("Cost 6");

    const screen = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const points = await Promise.all(cells.map((cell) => visitor.pointOf(...cell)));
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [4, 0]);
    await touch("touchMove", [3, 1]);
    await touch("touchEnd");
    await visitor.answer("Cost 4");

    // The first finger of a pinch leaves no wall.
    await touch("touchStart", [2, 1]);
    await visitor.answer("No route");
    await touch("touchStart", [2, 1], [4, 0]);
    await touch("touchEnd");
    await visitor.answer("Cost 4");
  },
  { device: PHONE },
);

visit("a large map is solved, and its heat map can be left", async (visitor, page) => {
  const rows = Array(2000).fill(".".repeat(2000)).join("\n");
  await visitor.walk(`S${rows.slice(1, -1)}G`);
  await visitor.answer("Cost 3998");

  // Leaving in the middle of its heat map must not bring that into the next scene.
  await page.check("#heat");
  await visitor.sample("Ice");
  await visitor.answer("Cost 5");
  assert.ok(Number(await visitor.text("heat-highest")) < 100);
});
