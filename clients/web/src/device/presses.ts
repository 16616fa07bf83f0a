/** Keeps a press from acting on a control that has only just taken the place of another. */

/** A double click takes less, and so does noticing that something has changed. */
const STEADY_MS = 500;
/** A change so soon after the player's own press is its effect, and does not surprise them. */
const EFFECT_MS = 150;
/** A click on a card only picks it. */
const CONTROLS = "a, button:not(.held), summary";

interface Seen {
  control: Element;
  identity: Element | string;
  label: string;
  box: DOMRect;
  /** Where the layout has put it, however the page is scrolled. */
  place: string;
}

let windowSize = "";
let standing = new Map<Element, Seen>();
let vacated: (Seen & { until: number })[] = [];
let lastClick = { box: new DOMRect(), time: -EFFECT_MS };
let lastKey = { code: "", time: 0, target: {} };
let pressed: Element | null = null;
let focused: Element | null = null;
let keysFrom = 0;

export function guardPresses(): void {
  const changes = {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["open"],
  };
  new MutationObserver(guardNewcomers).observe(document.body, changes);
  for (const type of ["scroll", "resize"]) addEventListener(type, () => (standing = look()), true);
  addEventListener("focusin", () => {
    noteLostFocus();
    focused = document.activeElement;
  });
  addEventListener("keydown", guardKey, true);
  addEventListener(
    "pointerdown",
    ({ target }) => (pressed = (target as Element).closest(CONTROLS)),
  );
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (pressed = null));
  const noteClick = ({ clientX, clientY }: MouseEvent) => {
    lastClick = { box: new DOMRect(clientX - 1, clientY - 1, 2, 2), time: performance.now() };
  };
  addEventListener("click", noteClick, true);
}

function look(): Map<Element, Seen> {
  windowSize = `${[innerWidth, innerHeight]}`;
  const controls = (
    document.querySelector("dialog[open]") ?? document
  ).querySelectorAll<HTMLElement>(CONTROLS);
  return new Map(
    Array.from(controls, (control) => [
      control,
      {
        control,
        identity: control.getAttribute("href") ?? control,
        label: control.textContent,
        box: control.getBoundingClientRect(),
        place: placeOf(control),
      },
    ]),
  );
}

function placeOf(control: HTMLElement): string {
  let [x, y] = [0, 0];
  for (let part = control; part; part = part.offsetParent as HTMLElement) {
    [x, y] = [x + part.offsetLeft, y + part.offsetTop];
  }
  return `${[x, y]}`;
}

function guardNewcomers(): void {
  const [now, before, sizeBefore] = [performance.now(), standing, windowSize];
  standing = look();
  noteLostFocus();
  if (windowSize !== sizeBefore) return; // the event of a resize comes a frame later
  const isEffect = now - lastClick.time < EFFECT_MS;
  const gone = [...before.values()].filter(
    (was) => !isIn(standing, was) && (!isEffect || overlap(was.box, lastClick.box)),
  );
  vacated = [
    ...vacated.filter(({ until }) => until > now),
    ...gone.map((was) => ({ ...was, until: now + STEADY_MS })),
  ];
  for (const seen of standing.values()) {
    const isBeingPressed = seen.control === pressed && before.get(pressed)?.label === seen.label;
    if (isIn(before, seen) || isBeingPressed) continue;
    const replaced = vacated.findLast((was) => !isSame(was, seen) && overlap(was.box, seen.box));
    const timing = replaced && { id: "guard", duration: replaced.until - now };
    if (timing) seen.control.animate({ pointerEvents: ["none", "none"] }, timing);
  }
}

/** The page then moves the focus to another card or button, which the player has not chosen. */
function noteLostFocus(): void {
  if (!focused || focused.isConnected) return;
  [focused, keysFrom] = [null, performance.now() + STEADY_MS];
}

function guardKey(event: KeyboardEvent): void {
  const [now, before, target] = [performance.now(), lastKey, event.target as Element];
  if (event.ctrlKey || event.metaKey || target.closest("input, select, textarea")) return;
  const { code, key } = event;
  lastKey = { code, time: now, target };
  const isLetter = code.startsWith("Key");
  if (!isLetter && key !== "Enter" && key !== " ") {
    keysFrom = 0; // they have moved the focus themselves
    return;
  }
  const isAgain = code === before.code && now - before.time < STEADY_MS;
  if (isLetter ? isAgain : now < keysFrom || (isAgain && target !== before.target)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Each page draws the same links anew. A button that is drawn anew may mean something else. */
function isSame(one: Seen, other: Seen): boolean {
  return one.identity === other.identity && one.label === other.label;
}

function isIn(all: Map<Element, Seen>, seen: Seen): boolean {
  const there = all.get(seen.control);
  return !!there && isSame(there, seen) && there.place === seen.place;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
