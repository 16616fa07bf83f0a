import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, describe, test } from "node:test";
import english from "../src/language/texts/en";
import russian from "../src/language/texts/ru";
import { LESSONS, recordingOf } from "../tools/recording";
import { PHONE, Site } from "./support/site";

const site = await Site.open();
after(() => site.close());

test("each recording is what the server makes of its record", async () => {
  for (const lesson of LESSONS) {
    const bundled = JSON.parse(await readFile(`${lesson}.json`, "utf8"));
    assert.deepEqual(await recordingOf(site.server, lesson), bundled, "Run: make lessons");
  }
});

describe("a lesson", { concurrency: 2 }, () => {
  for (const [game, texts] of [
    ["durak", english],
    ["kozel", russian],
  ] as const) {
    test(`leads through ${game} to a win, with a note for each move`, async (t) => {
      const ann = await site.visit(t, { ...PHONE, locale: texts.locale });
      await ann.press(texts.home.learn, texts[game].title);
      await ann.sees(texts[game].lesson[0] ?? "");
      await ann.pick(ann.page.locator(".held:not(.playable)").last());
      await ann.page.locator(".doubtful").click();
      await ann.sees(texts.lesson.notThat);
      for (const note of texts[game].lesson) {
        await ann.sees(note);
        await ann.move();
      }
      await ann.sees(texts.outcome.youWin);
      await ann.press(texts.lesson.again);
      await ann.sees(texts[game].lesson[0] ?? "");
    });
  }
});

test("every language has as many notes as the lessons have moves", () => {
  for (const game of ["durak", "kozel"] as const) {
    assert.equal(russian[game].lesson.length, english[game].lesson.length);
  }
});
