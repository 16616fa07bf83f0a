import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe-core finds serious or critical on the page as it stands. */
export async function inaccessible(page: Page): Promise<string[]> {
  if (!(await page.evaluate("!!window.axe"))) await page.evaluate(`${axe.source}; null`);
  const run = 'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)';
  return (await page.evaluate<axe.Result[]>(run))
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}

/** The controls that a person could not scroll to, press or read. */
export function unreachable(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const LEAST_PX = 24;
    const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    const hits = (control: Element, x: number, y: number) =>
      control.contains(document.elementFromPoint(x, y));

    function faultOf(control: HTMLElement): string | undefined {
      for (const guard of control.getAnimations()) if (guard.id === "guard") guard.finish();
      control.scrollIntoView({ block: "center" });
      for (let box = control.parentElement; box; box = box.parentElement) {
        const onlyByScript = getComputedStyle(box).overflow === "hidden";
        if (onlyByScript && box.scrollTop + box.scrollLeft > 0) return "cannot be scrolled to";
      }
      const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
      if (control.matches(".held")) {
        const xs = Array.from({ length: width }, (_, step) => left + step);
        const free = xs.filter((x) => hits(control, x, top + height / 4));
        return free.length < LEAST_PX - 4 ? `shows only ${free.length} px` : undefined;
      }
      if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
        return "is off the screen";
      const panel = control.closest("section, dialog, .panel")?.getBoundingClientRect();
      if (panel && right > panel.right) return "sticks out of its panel";
      const spots = [0.2, 0.5, 0.8].map((part) => left + part * width);
      if (!spots.every((x) => hits(control, x, top + height / 2))) return "is covered";
      const isInText = control.matches("p > a, .commas a");
      if (!isInText && Math.min(width, height) < LEAST_PX) return "is too small";
      if (control instanceof HTMLSelectElement) {
        const { fontSize, fontFamily, paddingLeft } = getComputedStyle(control);
        pen.font = `${fontSize} ${fontFamily}`;
        const room = control.clientWidth - 2 * Number.parseFloat(paddingLeft) - 16;
        const cut = [...control.options].find(({ text }) => pen.measureText(text).width > room);
        return cut && `cuts off “${cut.text}”`;
      }
      const spills = control.matches("a, button") && control.scrollWidth > control.clientWidth + 1;
      return spills && !isInText && !control.matches(":has(.wordy)")
        ? "cuts off its text"
        : undefined;
    }

    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = [...scope.querySelectorAll<HTMLElement>("a, button, input, select, textarea")];
    const shown = controls.filter((control) => !control.closest("dialog:not([open])"));
    const faults = shown.flatMap((control) => {
      const fault = faultOf(control);
      return fault ? `“${control.ariaLabel ?? control.textContent}” ${fault}` : [];
    });
    const edge = document.querySelector(".controls")?.getBoundingClientRect().top ?? 0;
    for (const card of document.querySelectorAll(".plays .card")) {
      const { width, bottom } = card.getBoundingClientRect();
      if (width < LEAST_PX || bottom > edge) faults.push("a card on the table has no room");
    }
    const parts =
      ".others .plate, .near .plate, .heap, .middle, .controls, .story, .bar h1, .tools";
    const boxes = Array.from(document.querySelectorAll(`.screen :is(${parts})`), (part) => ({
      name: part.className || part.tagName,
      box: part.getBoundingClientRect(),
    }));
    for (const [index, { name, box }] of boxes.entries()) {
      const covered = boxes
        .slice(index + 1)
        .find(
          ({ box: other }) =>
            Math.min(box.right, other.right) - Math.max(box.left, other.left) > 4 &&
            Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 4,
        );
      if (covered) faults.push(`“${name}” overlaps “${covered.name}”`);
    }
    for (const card of document.querySelectorAll(".hand .card")) {
      const corner = card.getBoundingClientRect();
      const [x, y] = [corner.left + corner.width * 0.2, corner.top + corner.width * 0.4];
      const isOpen = !document.querySelector("dialog[open], .notice, .review");
      if (isOpen && card.closest(".crowded") && !hits(card, x, y))
        faults.push("a card's corner is hidden");
    }
    if (shown.length === 0) faults.push("there is no control");
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    scrollTo(0, 0);
    return faults;
  });
}

/** The words in Latin letters that the page shows or gives to a screen reader. */
export async function latinWords(page: Page): Promise<string[]> {
  const text = await page.evaluate(() => {
    const labels = Array.from(
      document.querySelectorAll("[aria-label]"),
      ({ ariaLabel }) => ariaLabel,
    );
    // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
    return [document.title, document.body.innerText, ...labels].join(" ");
  });
  return text.match(/\b[A-Za-z]{3,}\b/g) ?? [];
}
