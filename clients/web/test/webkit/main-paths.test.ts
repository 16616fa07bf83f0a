/** The main paths in WebKit, which is the engine of every browser on an iPhone. */
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { after, test } from "node:test";
import { until } from "../../../typescript/test/support/play";
import { Server } from "../../../typescript/test/support/server";
import { WebKit } from "./driver";

const server = await Server.start();
after(() => server.stop());
const table = `http://${server.address}/`;

/** Makes the next click of a move, if one is due. True means that the match is over. */
async function playOn(browser: WebKit): Promise<boolean> {
  if (!(await browser.tryClick("css selector", ".moves .primary"))) {
    // A fanned card's middle is covered, and that is where WebDriver would click.
    await browser.run(`document.querySelector(".moves .primary") ||
      document.querySelector('.playable[aria-pressed="false"]')?.click()`);
  }
  return browser.run("return !!document.querySelector('.outcome')");
}

test("a guest learns, plays a friend with signed moves, and is remembered by the cookie", async (t) => {
  const [ann, boris] = [await WebKit.open(t), await WebKit.open(t)];
  await ann.goto(`${table}?lang=en#/learn/durak`);
  await until(() => playOn(ann));
  await ann.sees("That is all of Durak");

  await ann.run(`localStorage.setItem("kozyr.setup.kozel", JSON.stringify({
    others: [0], rules: { penaltyLimit: 2 }, hints: false, signedPlay: true,
  }))`);
  await ann.goto(`${table}?lang=en#/new/kozel`);
  await ann.press("Open the table");
  await ann.sees("Send this link");
  const link = await ann.run<string>("return document.querySelector('input[readonly]').value");
  await boris.goto(link.replace("#", "?lang=ru#"));
  await boris.press("Сесть за стол");
  await ann.sees("Penalties 0/2");
  if (process.env.SCREENSHOTS)
    await writeFile(`${process.env.SCREENSHOTS}/webkit.png`, await ann.screenshot());
  for (let over = [false]; over.includes(false); )
    over = await Promise.all([ann, boris].map(playOn));
  await boris.sees("Честность: проверена");
  await ann.press("Fair deal: verified");
  await ann.sees("nobody else has moved in your name");
  await ann.press("Close", "//dialog[@open]");
  await ann.press("Replay");
  await ann.sees("Replay of Kozel");

  const guest = await ann.run("return localStorage.getItem('kozyr.guest')");
  await ann.run("localStorage.clear()");
  await ann.goto(`${table}?lang=en&again#/history`);
  await ann.sees("played 1");
  assert.equal(await ann.run("return localStorage.getItem('kozyr.guest')"), guest);

  const guarded = await ann.run(`
    const old = document.querySelector(".list .button");
    const newcomer = old.cloneNode(true);
    newcomer.href = "#/replay/another";
    old.replaceWith(newcomer);
    return Promise.resolve().then(() => getComputedStyle(newcomer).pointerEvents)`);
  assert.equal(guarded, "none");

  await boris.goto(`${table}console.html#token=${await server.token("auditor", "eva")}`);
  await boris.press(link.slice(-32, -24));
  await boris.sees("Fair deal: verified");
});
