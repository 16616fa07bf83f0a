import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium, firefox } from "playwright-core";
import { Server } from "../../../typescript/test/support/server";
import { Visitor } from "./visitor";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

/** The tests run in Firefox if this names its program. */
export const FIREFOX = process.env.FIREFOX;

/** Firefox is the system's own build, which is driven over WebDriver BiDi. */
function launch(): Promise<Browser> {
  const program = FIREFOX ?? process.env.CHROMIUM ?? "chromium";
  const found = execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" });
  const executablePath = found.trim();
  return FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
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
  ) {}

  static async open(...flags: string[]): Promise<Site> {
    const [server, browser] = await Promise.all([Server.start(...flags), launch()]);
    return new Site(server, browser);
  }

  /**
   * Opens the page as a new guest, who leaves when the test ends. The test fails if the page has
   * broken its security policy, asked another host for anything, thrown, or opened an alert.
   */
  async visit(t: { after(hook: () => Promise<void>): void }, options: VisitOptions = {}) {
    const { via = this.server.address, platform, ...rest } = options;
    const baseURL = `http://${via}/`;
    const context = await this.browser.newContext({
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
    page.on("pageerror", (error) => faults.push(`thrown: ${error.stack || error}`));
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
      assert.deepEqual(faults, []);
    });
    if (!platform) {
      await page.goto("");
      await page.locator(".welcome").waitFor();
    }
    return new Visitor(page, faults);
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }
}
