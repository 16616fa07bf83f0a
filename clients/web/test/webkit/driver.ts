/** As much of WebDriver as the main paths need. Playwright drives only its own build of WebKit. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { until } from "../../../typescript/test/support/play";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** One WebKitGTK browser with a profile of its own. */
export class WebKit {
  #session = "";

  private constructor(private readonly driver: string) {}

  static async open(t: { after(hook: () => Promise<unknown>): void }): Promise<WebKit> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    await once(driver, "spawn");
    const browser = new WebKit(`http://127.0.0.1:${port}`);
    t.after(() => browser.#call("", undefined, "DELETE").finally(() => driver.kill()));
    await until(() => fetch(`${browser.driver}/status`).catch(() => false));
    const { sessionId } = await browser.#call<{ sessionId: string }>("", { capabilities: {} });
    browser.#session = `/${sessionId}`;
    return browser;
  }

  async goto(url: string): Promise<void> {
    await this.#call("/url", { url });
  }

  run<T>(script: string): Promise<T> {
    return this.#call("/execute/sync", { script, args: [] });
  }

  sees(text: string): Promise<void> {
    return until(async () =>
      (await this.run<string>("return document.body.innerText")).includes(text),
    );
  }

  /** Clicks a button or a link by the start of its text, as soon as it can be clicked. */
  press(label: string, within = ""): Promise<void> {
    const control = `*[self::a or self::button][starts-with(normalize-space(), "${label}")]`;
    return until(() => this.tryClick("xpath", `${within}//${control}`));
  }

  async tryClick(using: "xpath" | "css selector", value: string): Promise<boolean> {
    try {
      const found = await this.#call<Record<string, string>>("/element", { using, value });
      await this.#call(`/element/${found[ELEMENT]}/click`, {});
      return true;
    } catch (error) {
      if (!/no such element|stale element|intercepted|not interactable/.test(`${error}`))
        throw error;
      return false;
    }
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.#call<string>("/screenshot", undefined, "GET"), "base64");
  }

  async #call<T>(path: string, body?: object, method = "POST"): Promise<T> {
    const url = `${this.driver}/session${this.#session}${path}`;
    const answer = await fetch(url, { method, body: JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
