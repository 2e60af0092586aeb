// The main journey in a second browser.

import assert from "node:assert/strict";
import { startFirefox } from "../../js/test/browsers.js";
import { HALL, visits } from "./browser.js";

visits(startFirefox)(
  "in Firefox, a visitor edits, reloads, shares and plays",
  async (visitor, page) => {
    await visitor.answer("Cost 20");
    await visitor.walk(HALL);
    await visitor.click(2, 0);
    await visitor.answer("Cost 6");
    await page.fill(
      "#piece-text",
      "piece p\nsymmetry all\nflag k\nmove go by 1,0 cost 2 then k = 1\n",
    );
    await page.check("#heat");
    await visitor.expect("heat-highest", "12");
    await page.reload();
    await visitor.answer("Cost 12");

    const link = await visitor.share();
    await visitor.sample("Parking");
    assert.match(await visitor.text("headline"), /^Cost/);
    await page.goto("about:blank");
    await page.goto(link);
    await visitor.answer("Cost 12");

    await visitor.play();
    await visitor.press("ArrowRight ArrowDown ArrowRight ArrowRight ArrowRight ArrowUp");
    await visitor.answer("Perfect: 12");
    await visitor.expect("counters", "k 1");
  },
);
