import type { Locator, Page } from "playwright-core";

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Somebody at the page, who does only what a person could. */
export class Visitor {
  readonly result: Locator;
  readonly hand: Locator;

  constructor(
    readonly page: Page,
    /** What the page has done that it must not. */
    readonly faults: string[],
  ) {
    this.result = page.locator(".outcome");
    this.hand = page.locator(".hand").getByRole("button");
  }

  card(name: string): Locator {
    return this.page.locator(".hand").getByRole("button", { name });
  }

  /** Presses a button or a link, on the whole page or in one region of it. */
  async press(name: string, region?: string): Promise<void> {
    const within = region ? this.page.getByRole("region", { name: region }) : this.page;
    const options = { name, exact: true };
    await within.getByRole("button", options).or(within.getByRole("link", options)).first().click();
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Another tab of the same browser, at this address. */
  async newTab(link: string): Promise<Visitor> {
    const tab = new Visitor(await this.page.context().newPage(), this.faults);
    await tab.page.goto(link);
    return tab;
  }

  async refreshToken(): Promise<string> {
    return JSON.parse((await this.page.evaluate(() => localStorage.getItem("kozyr.guest"))) ?? "");
  }

  async playerId(): Promise<string> {
    return (await this.refreshToken()).split(".")[0] ?? "";
  }

  async choose(label: string, choice: string): Promise<void> {
    await this.page.getByLabel(label, { exact: true }).selectOption({ label: choice });
  }

  async rename(name: string): Promise<void> {
    await this.page.getByLabel("Your name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.sees("Saved");
  }

  /** Opens a table with these choices, by their labels. */
  async host(game: string, choices: Record<string, string>): Promise<void> {
    await this.press("Choose options", game);
    for (const [label, choice] of Object.entries(choices)) await this.choose(label, choice);
    await this.press("Open the table");
    await this.page.waitForURL(/#\/match\//);
  }

  /** Waits for the visitor's turn. False means that the match is over. */
  async turn(): Promise<boolean> {
    await this.page.locator(".prompt.mine, .outcome").first().waitFor();
    return (await this.page.locator(".outcome").count()) === 0;
  }

  /** Clicks the part of a card that the rest of the hand leaves uncovered. */
  async pick(card: Locator): Promise<void> {
    await this.settled("guard");
    const point = await card.evaluate((element) => {
      const { left, right, top, height } = element.getBoundingClientRect();
      const y = top + height * 0.25;
      const xs = Array.from({ length: right - left }, (_, step) => left + step);
      const free = xs.filter((x) => element.contains(document.elementFromPoint(x, y)));
      if (free.length < 12)
        throw new Error(`Card ${element.dataset.track} is too covered to be picked`);
      return [free[free.length >> 1] ?? 0, y] as const;
    });
    await this.page.mouse.click(...point);
  }

  /** Makes a move with the cheapest cards that it can. */
  async move(): Promise<void> {
    const version = await this.version();
    const button = this.page.locator(".moves .primary");
    while ((await button.count()) === 0) {
      await this.pick(await this.cheapest());
    }
    await button.first().click();
    await this.movedPast(version);
  }

  /** Players who spend their cards at random can pass them to and fro for a very long time. */
  private async cheapest(): Promise<Locator> {
    const cards = this.page.locator('.playable[aria-pressed="false"]');
    const index = await cards.evaluateAll((cards) => {
      const trump = document.querySelector(".stock .unseen")?.textContent ?? "";
      const costs = cards.map(
        (card) =>
          (Number(card.dataset.track) & 15) +
          (card.querySelector("svg")?.ariaLabel?.includes(trump) ? 16 : 0),
      );
      return costs.indexOf(Math.min(...costs));
    });
    return cards.nth(index);
  }

  /** Plays to the end, or for so many moves. */
  async play(moves = Number.POSITIVE_INFINITY): Promise<void> {
    for (let made = 0; made < moves && (await this.turn()); made++) await this.move();
  }

  async resign(): Promise<void> {
    await this.press("Resign");
    await this.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await this.result.waitFor();
  }

  version(): Promise<string | null> {
    return this.page.locator(".screen").getAttribute("data-version");
  }

  async movedPast(version: string | null): Promise<void> {
    await this.page.locator(`.screen:not([data-version="${version}"])`).waitFor();
  }

  /** The names of the cards in the hand. */
  cards(): Promise<string[]> {
    return this.page
      .locator(".hand .card svg")
      .evaluateAll((all) => all.map((card) => card.ariaLabel ?? ""));
  }

  /** Waits until no card is moving, and no control is guarded against a press meant for another. */
  async settled(except?: "guard"): Promise<void> {
    await this.page.evaluate(
      (except) =>
        Promise.allSettled(
          document.getAnimations().map(({ id, finished }) => id === except || finished),
        ).then(() => {}),
      except,
    );
  }

  /** Looks at the page for as long as a person would, before pressing a key again. */
  async glance(): Promise<void> {
    await this.page.waitForTimeout(550);
  }
}
