// Work is kept, and can be taken away: reloads, history, links, files and notices.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { COMMAND } from "../../js/test/paths.js";
import { HALL, PHONE, ROOM, visits, WIDE } from "./browser.js";

/** People keep links, so this one must open for ever. Never regenerate it. */
const PINNED_LINK =
  "#v1.eJxN0M9OhDAQBnDUm0_RfF4nG1jdy9x8DvFQYHZphJa0s7IN4d0NYtTbfL9k_mQWqNNBwHg1k_NeOpNa8QLCJb" +
  "oOvGB2nfbgF0Iv7tIr-Ej4cL5L4LcFKY9NGMA4gNCGpOBqpX_-9Ovl5nt5PJz-QkWwMYYZDLFJsb6vhMlJK9t-lZuC" +
  "92zaaJvapzyOojEbOwy1H8OnmNReVQcxTTYVlbXHSjjHMG4TbuCSkL8PgIYfet6JMIW0PcD6vDX1YhWs8SqEuc_gsx" +
  "2SrI_FXVEU9w_FF5D5XvE";

const DEAR = "piece dear\nsymmetry all\nmove go by 1,0 cost 7\n";

const visit = visits();

visit("a reload, a new tab and a look at a sample all keep the work", async (visitor, page) => {
  await visitor.walk(HALL);
  await visitor.click(2, 0);
  await page.fill("#piece-text", DEAR);
  await page.reload();
  await visitor.answer("Cost 42");
  assert.equal(await page.inputValue("#piece-text"), DEAR);

  await visitor.sample("Rook");
  await page.goBack();
  await visitor.answer("Cost 42");
  await page.goForward();
  await visitor.answer("Cost 11");
  await visitor.sample("Your work");
  await visitor.answer("Cost 42");

  await visitor.sample("Ice");
  await page.goto("about:blank");
  await page.goto(visitor.url);
  await visitor.answer("Cost 42");
  await visitor.sample("Robot");
  await page.selectOption("#piece", "yours: dear");
  await visitor.answer("Cost 140");
});

visit(
  "a link of version 1 opens, an edit of it is kept, and Back returns to it",
  async (visitor, page) => {
    await visitor.answer("Cost 6.5");
    assert.equal(await visitor.text("title"), "A pinned scene");
    assert.equal(await page.inputValue("#to-pose"), "any");
    assert.deepEqual([await page.isChecked("#heat"), await page.isChecked("#why")], [true, false]);

    await page.fill("#piece-text", DEAR);
    const edited = await visitor.text("headline");
    assert.notEqual(edited, "Cost 6.5");
    assert.equal(page.url(), visitor.url);
    await page.reload();
    await visitor.answer(edited);
    await page.goBack();
    await visitor.answer("Cost 6.5");
    await page.goForward();
    await visitor.answer(edited);
  },
  { fragment: `${PINNED_LINK}).` },
);

visit(
  "a shared link brings back the whole scene, and its notice does not outlast it",
  async (visitor, page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await visitor.walk(HALL);
    await page.fill("#piece-text", DEAR);
    await page.check("#heat");
    await page.click("#share");
    await page.locator("#notice:visible", { hasText: "Link copied" }).waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await visitor.click(2, 0);
    await visitor.answer("Cost 42");
    assert.ok(await page.isHidden("#notice"));

    await page.goto(link);
    await visitor.answer("Cost 28");
    assert.equal(await page.inputValue("#piece-text"), DEAR);
    assert.ok(await page.isChecked("#heat"));
  },
);

for (const [name, device] of Object.entries({ wide: WIDE, narrow: PHONE })) {
  visit(
    `a notice covers neither the map nor the cost, and goes by itself: ${name}`,
    async (visitor, page) => {
      await page.clock.install();
      await visitor.open({ "a.txt": "...\n.?!\n" });
      await page.locator("#notice[data-tone=error]:visible").waitFor();
      const notice = await page.locator("#notice").boundingBox();
      for (const id of ["#board", device === WIDE ? "#headline" : "#glance"]) {
        const { x, y, height, width } = await page.locator(id).boundingBox();
        assert.ok(
          notice.y >= y + height || notice.y + notice.height <= y || notice.x >= x + width,
          id,
        );
      }
      await page.clock.fastForward(60_000);
      assert.ok(await page.isHidden("#notice"));
    },
    { device },
  );
}

visit(
  "a damaged link or file gives a message and leaves the scene alone",
  async (visitor, page) => {
    await visitor.walk(ROOM);
    const before = await visitor.share();
    for (const [harm, message] of [
      [() => page.goto(visitor.url + PINNED_LINK.slice(0, -9)), /link: it is damaged/],
      [() => page.goto(visitor.url + PINNED_LINK.replace("v1", "v9")), /format version 9/],
      [() => visitor.open({ "a.txt": "...\n.?.\n" }), /a.txt: line 2, column 2: unknown symbol/],
      [
        () => visitor.open({ "b.png": Buffer.from("\x89PNG\r\n\x1a\n?", "latin1") }),
        /ends too soon/,
      ],
      [() => visitor.open({ "c.gif": "GIF89a?" }), /image is damaged/],
      [() => visitor.open({ "d.txt": "" }), /Could not open d.txt/],
    ]) {
      await harm();
      await visitor.notice(message);
      assert.equal(await visitor.share(), before);
    }
  },
);

visit("a piece file with a typo opens in the editor", async (visitor, page) => {
  await visitor.open({ "c.piece": "piece c\nmoove" });
  await visitor.answer("No piece");
  assert.equal(await page.inputValue("#piece-text"), "piece c\nmoove");
  assert.match(await visitor.text("piece-message"), /^Line 2, column 1/);
});

visit(
  "a maze picture opens with a piece that fits it, and its name stays text",
  async (visitor, page) => {
    const name = "<b id=made>bold<b> & co.pbm";
    await visitor.open({ [name]: "P1 5 5\n00000\n11110\n00000\n01111\n00000\n" });
    await visitor.notice(/<b id=made>.*the piece walker suits it/);
    await visitor.answer("Cost 16");
    await visitor.share();
    await page.reload();
    assert.equal(await visitor.text("title"), name);
    assert.equal(await page.locator("#made").count(), 0);
  },
);

visit(
  "a Tiled map opens with its tileset, and the option that a message names is there",
  async (visitor, page) => {
    const level = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../art/cave.tsx"/>
    <layer name="rock" width="3" height="2"><data encoding="csv">0,300,0,0,0,0</data></layer></map>`;
    await page.selectOption("#piece", "walker");
    await visitor.open({ "cave.tsx": '<tileset name="cave" tilecount="300"/>', "cave.tmx": level });
    await visitor.notice(/cave.tmx: nothing marks the walls.*wallLayer/);
    await page.getByLabel("wallLayer").fill("rock");
    await page.click("#reopen");
    await visitor.notice(/cave.tmx: Read as tiled/);
    await visitor.answer("Cost 4");
  },
);

visit(
  "the saved files and the command give the same cost, and open again",
  async (visitor, page) => {
    const folder = mkdtempSync(join(tmpdir(), "gridmove-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    const env = { PATH: `${dirname(COMMAND)}:${process.env.PATH}` };

    async function takeAway(...parts) {
      const cost = await visitor.text("headline");
      const files = {};
      await page.click("#save");
      for (const part of parts) {
        const [file] = await Promise.all([
          page.waitForEvent("download"),
          page.click(`#save-${part}`),
        ]);
        const name = file.suggestedFilename();
        await file.saveAs(join(folder, name));
        files[name] = readFileSync(join(folder, name));
      }
      const line = `${await page.textContent("#command")} --json`;
      await page.click("#close-save");
      const answer = JSON.parse(execFileSync("sh", ["-c", line], { cwd: folder, env }));
      assert.equal(`Cost ${answer.cost}`, cost, line);
      return files;
    }

    await visitor.walk("S.G\n");
    await page.check("[value=terrain]");
    await page.fill("#terrain-value", "2.5");
    await visitor.click(1, 0);
    const { "plan.png": picture } = await takeAway("map", "picture");
    assert.ok(picture.toString("latin1", 1, 4) === "PNG" && picture.length > 5000);
    for (const label of ["Keys", "Floors"]) {
      await visitor.sample(label);
      await takeAway("map", "piece");
    }
    await visitor.sample("Hill");
    const files = await takeAway("map", "piece", "heights");
    await visitor.sample("Rook");
    await visitor.open(files);
    await visitor.notice(/map.txt: Read as text/);
    await page.mouse.move(...(await visitor.pointOf(9, 5)));
    await page.locator("#readout", { hasText: "height 8" }).waitFor();
  },
);
