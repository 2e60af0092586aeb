// The samples, what their rules look like, and playing them.

import assert from "node:assert/strict";
import { PHONE, visits } from "./browser.js";

const COSTS = {
  Robot: 20,
  Rook: 11,
  Ice: 5,
  "Rolling block": 17,
  Warehouse: 75,
  Keys: 42,
  "Ice floor": 8,
  Switches: 42,
  Hill: 57,
  Floors: 47,
  Parking: 42.21,
};

const visit = visits();

visit(
  "each sample has a plan, and at 320x568 the cost and the map are in sight",
  async (visitor, page) => {
    assert.equal(await page.inputValue("#piece"), "domino");
    for (const [label, cost] of Object.entries(COSTS)) {
      await visitor.sample(label);
      await visitor.expect("glance", `Cost ${cost}`);
      for (const id of ["#glance", "#board"]) {
        const { y, height } = await page.locator(id).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${id} of ${label}`);
      }
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, label);
    }
  },
  { device: PHONE },
);

visit(
  "the counters and the doors change as the plan plays, and symbols are painted",
  async (visitor, page) => {
    assert.equal(await visitor.text("counters"), "red 0blue 0gem 0");
    const shut = await visitor.look(12, 3);
    await page.locator("#moves button", { hasText: "blue = 1" }).click();
    await visitor.expect("counters", "red 1blue 1gem 0");
    assert.notEqual(await visitor.look(12, 3), shut);

    await page.getByLabel("Paint the symbol $").check();
    await visitor.click(1, 0);
    await page.locator("#moves button", { hasText: /1, 0gem = 1/ }).waitFor();
    const cost = await visitor.text("headline");
    assert.notEqual(cost, `Cost ${COSTS.Keys}`);
    await visitor.share();
    await page.reload();
    await visitor.answer(cost);
    assert.equal(await visitor.look(12, 3), shut);
  },
  { fragment: "#keys" },
);

visit("heights are painted, floors are added, and a link holds both", async (visitor, page) => {
  const piece = "piece p\nsymmetry all\nmove go by 1,0 climb 10\nmove up by 0,0,1 from U\n";
  await visitor.walk("S..G\n");
  await page.fill("#piece-text", piece);
  await page.check("[value=height]");
  await page.fill("#height-value", "2");
  await visitor.click(2, 0);
  await visitor.answer("Cost 23");

  await page.getByText("Map size").click();
  await page.fill("#layers", "2");
  await page.getByText("Resize").click();
  await visitor.drag([3, 0, 0], [3, 0, 1]);
  await visitor.answer("No route");
  await page.getByLabel("Paint the symbol U").check();
  await visitor.click(2, 0, 0);
  await visitor.answer("Cost 24");
  await visitor.share();
  await page.reload();
  await visitor.answer("Cost 24");
});

visit("the level is played by keyboard against the best plan", async (visitor, page) => {
  await visitor.walk("S.G\n.v#\n#.#\n");
  await visitor.play();
  for (const [keys, headline, detail] of [
    ["ArrowUp", "You 0, best 2", /on a best plan/],
    ["ArrowDown", "You 1, best 2", /still finish at 4/],
    ["ArrowRight ArrowDown", "Stuck", /Take a move back/],
    ["u u ArrowUp ArrowRight h", "Solved: 4", /costs 2/],
    ["r ArrowRight ArrowRight", "Perfect: 2", /No plan is cheaper/],
    ["Escape", "Cost 2", /2 moves/],
  ]) {
    await visitor.press(keys);
    await visitor.answer(headline);
    assert.match(await visitor.text("detail"), detail);
  }

  // Pressing on lengthens a ride, and a piece with a heading is driven.
  for (const [piece, keys, headline] of [
    ["rook", "ArrowRight ArrowRight", "Perfect: 1"],
    ["robot", "ArrowRight ArrowLeft ArrowUp ArrowUp", "Solved: 4"],
  ]) {
    await page.selectOption("#piece", piece);
    await visitor.settle();
    await visitor.play();
    await visitor.press(keys);
    await visitor.answer(headline);
  }
});

visit(
  "the level is played by touch: a tap, a swipe and the buttons",
  async (visitor, page) => {
    await page.tap("#try");
    await visitor.expect("glance", `You 0, best ${COSTS.Floors}`);
    await page.touchscreen.tap(...(await visitor.pointOf(1, 0)));
    await visitor.expect("glance", `You 1, best ${COSTS.Floors}`);

    const screen = await page.context().newCDPSession(page);
    const [x, y] = await visitor.pointOf(5, 1);
    for (const [type, touchPoints] of [
      ["touchStart", [{ x, y }]],
      ["touchMove", [{ x: x + 40, y }]],
      ["touchEnd", []],
    ]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await visitor.expect("glance", `You 2, best ${COSTS.Floors}`);
    await page.locator("#options button", { hasText: "↓ step" }).tap();
    await page.locator("#moves", { hasText: "step2, 1, 0" }).waitFor();
    await page.tap("#give-up");
    await visitor.expect("glance", `Cost ${COSTS.Floors}`);
  },
  { device: PHONE, fragment: "#floors" },
);
