import { Component, type ComponentChildren, createRef } from "preact";
import type { Scene, Spot } from "../games/game";
import type { Frame } from "./frames";

const TIMING = { duration: 360, easing: "cubic-bezier(.2, .7, .2, 1)", fill: "backwards" } as const;
const STAGGER_MS = 45;

interface Place {
  x: number;
  y: number;
}

interface Seen extends Place {
  element: HTMLElement;
  width: number;
  onTable: boolean;
}

type Snapshot = Map<string, Seen>;

interface Props {
  frame: Frame;
  scenes: Scene[];
  children: ComponentChildren;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Slides each card from where it was in the last frame to where the layout has now put it. */
export class Motion extends Component<Props> {
  readonly #root = createRef<HTMLDivElement>();
  readonly #air = createRef<HTMLDivElement>();

  override getSnapshotBeforeUpdate(last: Props): Snapshot | null {
    return last.frame === this.props.frame || prefersStillness() ? null : this.#cards();
  }

  override componentDidMount(): void {
    if (!prefersStillness()) this.#move(new Map());
  }

  override componentDidUpdate(_props: Props, _state: unknown, before: Snapshot | null): void {
    if (before) this.#move(before);
  }

  render() {
    return (
      <div class="felt" ref={this.#root}>
        {this.props.children}
        <div class="air" ref={this.#air} aria-hidden="true" />
      </div>
    );
  }

  #move(before: Snapshot): void {
    for (const { element } of before.values()) {
      for (const animation of element.getAnimations()) animation.cancel();
    }
    const now = this.#cards();
    for (const [track, card] of now) {
      const was = before.get(track);
      if (was) slide(card, was, was.width / card.width, 0);
    }
    let delay = 0;
    for (const { sweep, flights = [] } of this.props.scenes) {
      if (sweep !== undefined) {
        for (const [track, was] of before) {
          if (was.onTable && !now.has(track)) this.#fly(was, this.#spot(sweep), 0, was);
        }
        delay = TIMING.duration / 2;
      }
      for (const { tracks, from, to } of flights) {
        tracks.forEach((track, index) => {
          const card = now.get(track);
          const wait = delay + index * STAGGER_MS;
          if (!card) this.#fly(this.#spot(from), this.#spot(to), wait);
          else if (!before.has(track)) slide(card, this.#spot(from), 0.6, wait);
        });
      }
    }
  }

  /** Sends a copy of a card, or a card's back, to a spot where it is no longer shown. */
  #fly(from: Place, to: Place, delay: number, card?: Seen): void {
    const ghost = (card?.element.cloneNode(true) ?? document.createElement("span")) as HTMLElement;
    if (card) ghost.style.width = `${card.width}px`;
    else ghost.className = "card back";
    delete ghost.dataset.track;
    this.#air.current?.append(ghost);
    const at = ({ x, y }: Place) => `calc(${x}px - 50%) calc(${y}px - 50%)`;
    const path = [
      { translate: at(from), opacity: 1 },
      { opacity: 1, offset: 0.85 },
      { translate: at(to), scale: 0.55, opacity: 0 },
    ];
    const flight = ghost.animate(path, { ...TIMING, duration: 480, delay });
    flight.onfinish = () => ghost.remove();
  }

  #cards(): Snapshot {
    const elements = this.#root.current?.querySelectorAll<HTMLElement>("[data-track]") ?? [];
    return new Map(
      Array.from(elements, (element) => {
        const onTable = element.closest('[data-spot="table"]') !== null;
        const seen = { ...centre(element), element, onTable, width: element.offsetWidth };
        return [element.dataset.track ?? "", seen];
      }),
    );
  }

  #spot(spot: Spot): Place {
    const element = this.#root.current?.querySelector(`[data-spot="${spot}"]`);
    return element ? centre(element) : { x: 0, y: 0 };
  }
}

function centre(element: Element): Place {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function slide(card: Seen, from: Place, scale: number, delay: number): void {
  const [x, y] = [from.x - card.x, from.y - card.y];
  if (Math.hypot(x, y) < 1) return;
  const start = { translate: `${x}px ${y}px`, scale, offset: 0 };
  card.element.animate([start], { ...TIMING, delay });
}
