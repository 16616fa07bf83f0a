import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { Server } from "../../../typescript/test/support/server";
import { Visitor } from "./visitor";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

export interface VisitOptions extends BrowserContextOptions {
  /** The host:port to go through, in place of the server's own. */
  via?: string;
}

/** A server and a browser. */
export class Site {
  private constructor(
    readonly server: Server,
    private readonly browser: Browser,
  ) {}

  static async open(...flags: string[]): Promise<Site> {
    const program = process.env.CHROMIUM ?? "chromium";
    const found = execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" });
    const args = ["--disable-gpu", "--disable-quic"];
    const [server, browser] = await Promise.all([
      Server.start(...flags),
      chromium.launch({ executablePath: found.trim(), args }),
    ]);
    return new Site(server, browser);
  }

  /**
   * Opens the page as a new guest, who leaves when the test ends. The test fails if the page has
   * broken its security policy, asked another host for anything, thrown, or opened an alert.
   */
  async visit(t: { after(hook: () => Promise<void>): void }, options: VisitOptions = {}) {
    const { via = this.server.address, ...rest } = options;
    const baseURL = `http://${via}/`;
    const context = await this.browser.newContext({
      ...DESKTOP,
      reducedMotion: "reduce",
      baseURL,
      ...rest,
    });
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`thrown: ${error.stack}`));
    page.on("dialog", (dialog) => {
      faults.push(`alert: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(baseURL)
      )
        faults.push(`request: ${request.url()}`);
    });
    await page.exposeFunction("violated", (what: string) => faults.push(`policy: ${what}`));
    await page.addInitScript(
      `addEventListener("securitypolicyviolation", (event) => violated(event.effectiveDirective))`,
    );
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto("");
    await page.getByRole("heading", { name: "Pull up a chair" }).waitFor();
    return new Visitor(page, faults);
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }
}
