import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, firefox } from "playwright-core";
import { until } from "../../../typescript/test/support/play";
import { Server } from "../../../typescript/test/support/server";
import { Visitor } from "./visitor";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

/** The tests run in Firefox if this names its program. */
export const FIREFOX = process.env.FIREFOX;

const FIREFOX_PREFERENCES = {
  "media.cubeb.force_mock_context": true, // with no sound card it would start no audio
  "fission.webContentIsolationStrategy": 0, // BiDi's clicks miss a frame in another process
};
/** Firefox reports these as the page's errors. Breaches of the policy are counted by their event. */
const FIREFOX_REMARKS =
  /^(Content-Security-Policy:|Firefox can’t establish|The connection to ws:|Loading module from)/;

/** Firefox is the system's own build, which is driven over WebDriver BiDi. */
function launch(downloadsPath: string, moving = false): Promise<Browser> {
  const program = FIREFOX ?? process.env.CHROMIUM ?? "chromium";
  const found = execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" });
  const executablePath = found.trim();
  return FIREFOX
    ? firefox.launch({
        executablePath,
        downloadsPath,
        channel: "moz-firefox",
        firefoxUserPrefs: { ...FIREFOX_PREFERENCES, "ui.prefersReducedMotion": moving ? 0 : 1 },
      })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export interface VisitOptions extends BrowserContextOptions {
  /** The host:port to go through, in place of the server's own. */
  via?: string;
  /** The address of a page that holds the table in a frame. The visit then begins nowhere. */
  platform?: string;
}

/** A server and a browser. */
export class Site {
  private constructor(
    readonly server: Server,
    private readonly browser: Browser,
    private readonly downloads: string,
  ) {}

  static async open(...flags: string[]): Promise<Site> {
    const downloads = await mkdtemp(join(tmpdir(), "kozyr-downloads-"));
    const [server, browser] = await Promise.all([Server.start(...flags), launch(downloads)]);
    return new Site(server, browser, downloads);
  }

  /**
   * Opens the page as a new guest, who leaves when the test ends. The test fails if the page has
   * broken its security policy, asked another host for anything, thrown, or opened an alert.
   */
  async visit(t: { after(hook: () => Promise<void>): void }, options: VisitOptions = {}) {
    const { via = this.server.address, platform, ...rest } = options;
    const baseURL = `http://${via}/`;
    // In Firefox, reduced motion is a setting of the whole browser.
    const isApart = FIREFOX && rest.reducedMotion === "no-preference";
    const browser = isApart ? await launch(this.downloads, true) : this.browser;
    const context = await browser.newContext({
      ...DESKTOP,
      reducedMotion: "reduce",
      locale: "en-GB",
      serviceWorkers: "block",
      baseURL,
      ...rest,
    });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => {
      if (!FIREFOX_REMARKS.test(error.stack ?? "")) faults.push(`thrown: ${error.stack || error}`);
    });
    page.on("dialog", (dialog) => {
      faults.push(`alert: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      const isOwn = [baseURL, platform ?? baseURL, "data:"].some((start) => url.startsWith(start));
      if (!isOwn) faults.push(`request: ${url}`);
    });
    await page.exposeFunction("violated", (what: string) => faults.push(`policy: ${what}`));
    await page.addInitScript(
      `addEventListener("securitypolicyviolation", (event) => violated(event.effectiveDirective))`,
    );
    t.after(async () => {
      await context.close();
      if (isApart) await browser.close();
      assert.deepEqual(faults, []);
    });
    if (!platform) {
      await page.goto("");
      await page.locator(".welcome").waitFor();
    }
    return new Visitor(page, faults);
  }

  /** Presses a button that saves a file of this name, and gives the file's path. */
  async download(visitor: Visitor, button: string, name: string): Promise<string> {
    if (FIREFOX) {
      // Playwright hears of no download there, so the folder has to tell.
      const path = join(this.downloads, name);
      await visitor.press(button);
      await until(() => statSync(path, { throwIfNoEntry: false })?.size);
      return path;
    }
    const [download] = await Promise.all([
      visitor.page.waitForEvent("download"),
      visitor.press(button),
    ]);
    assert.equal(download.suggestedFilename(), name);
    return download.path();
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
    await rm(this.downloads, { recursive: true, force: true });
  }
}
