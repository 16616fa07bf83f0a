/** A press that travels less than this is a click. */
const SLOP_PX = 12;

/**
 * Lets a pressed card follow the pointer. If it is let go well above the hand, `drop` is called,
 * and says whether the card is being played.
 */
export function drag(press: PointerEvent, drop: () => boolean): void {
  if (press.button !== 0) return;
  const card = press.currentTarget as HTMLElement;
  const control = new AbortController();
  const listening = { signal: control.signal };
  let rise: number | undefined;

  const follow = ({ clientX, clientY }: PointerEvent) => {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (rise === undefined && Math.hypot(x, y) < SLOP_PX) return;
    rise = -y;
    card.style.translate = `${x}px ${y}px`;
    card.style.zIndex = "8";
  };
  const release = ({ type }: PointerEvent) => {
    const { translate } = card.style;
    card.style.translate = card.style.zIndex = "";
    if (rise === undefined) return control.abort();
    // The click that follows a drag must not pick the card.
    card.addEventListener("click", (click) => click.stopImmediatePropagation(), {
      ...listening,
      capture: true,
    });
    setTimeout(() => control.abort());
    const played = type === "pointerup" && rise > card.offsetHeight / 2 && drop();
    // A played card waits where it is for the server's answer, and goes back if it is refused.
    const timing = { duration: 200, delay: played ? 700 : 0, fill: "backwards" } as const;
    card.animate([{ translate, offset: 0 }], timing);
  };
  card.setPointerCapture(press.pointerId);
  card.addEventListener("pointermove", follow, listening);
  card.addEventListener("pointerup", release, listening);
  card.addEventListener("pointercancel", release, listening);
}
