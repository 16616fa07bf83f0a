/** Renews the app's icons and the manual's screenshots. */
import { readFile } from "node:fs/promises";
import { Site } from "../test/support/site";

const site = await Site.open();
const closing: (() => Promise<void>)[] = [];
const scope = { after: (hook: () => Promise<void>) => void closing.push(hook) };

async function drawIcons(): Promise<void> {
  const { page } = await site.visit(scope, { bypassCSP: true });
  // A phone cuts its own shape out of the icon, so the suit keeps away from the edges.
  const icon = (await readFile("public/icon.svg", "utf8")).replace(
    "-16 -16 32 32",
    "-18 -18 36 36",
  );
  await page.goto("about:blank");
  await page.setContent(`<body style="margin: 0; background: #17603f; display: grid">${icon}`);
  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `public/icon-${size}.png` });
  }
}

await drawIcons();
for (const close of closing) await close();
await site.close();
