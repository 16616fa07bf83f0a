import { type Card, isOver } from "@kozyr/client";
import { PlayingCard } from "../cards/card";
import { gameOf, rulesOf } from "../games";
import { Avatar } from "../ui/avatar";
import { count } from "../ui/text";
import { Clock } from "./clock";
import type { Frame } from "./frames";

const MOST_BACKS = 9;

interface PlateProps {
  frame: Frame;
  seat: number;
  name: string;
  /** The players who are connected. Undefined where that means nothing, as in a replay. */
  present?: string[];
}

/** Who sits in a seat, what they are doing, and their score. */
export function Plate({ frame, seat, name, present }: PlateProps) {
  const { match, view, update, deadline } = frame;
  const sitter = match.seats[seat];
  if (!view || !sitter) return null;
  const playing = !isOver(match);
  const waitedOn = frame.kind === "settled" && update.waitingOn.includes(seat);
  const role = playing ? gameOf(match).role(view, seat) : undefined;
  const away = playing && present && !sitter.bot && !present.includes(sitter.playerId);
  const sides = view.scores.length;
  const teams = sides < match.seats.length;
  const score = gameOf(match).score(view.scores[seat % sides] ?? 0, rulesOf(match));
  const moveSeconds = Number(match.settings?.clock?.moveTime?.seconds ?? 1);
  return (
    <div class={`plate ${waitedOn ? "turn" : ""} ${role === "out" ? "out" : ""}`}>
      <span class="badge">
        <Avatar
          name={name}
          bot={!!sitter.bot || sitter.standIn}
          hue={teams ? (seat % 2) * 4 : seat}
        />
        {waitedOn && present && deadline && <Clock deadline={deadline} moveSeconds={moveSeconds} />}
      </span>
      <span class="who">
        <bdi class="name">{name}</bdi>
        <span class="facts">
          {teams && <span>Team {"AB"[seat % 2]}</span>}
          {score && <span>{score}</span>}
          {sitter.standIn ? <span>Bot plays</span> : away && <span class="away">Away</span>}
          {waitedOn && <span class="unseen">To move</span>}
        </span>
      </span>
      {role && <span class={`role ${role}`}>{role}</span>}
    </div>
  );
}

/** Another seat's hand: backs, or with open cards the faces. */
export function Holding({ seat, size, cards }: { seat: number; size: number; cards?: Card[] }) {
  if (cards) {
    return (
      <div class="holding open" data-spot={seat}>
        {cards.map((card) => (
          <PlayingCard key={card} card={card} track={card} />
        ))}
      </div>
    );
  }
  const shown = Math.min(size, MOST_BACKS);
  return (
    <div class="holding" data-spot={seat} role="img" aria-label={count(size, "card")}>
      {Array.from({ length: shown }, (_, index) => (
        <span key={index} class="fanned" style={{ "--offset": index - (shown - 1) / 2 }}>
          <PlayingCard />
        </span>
      ))}
      {size > 0 && <span class="size">{size}</span>}
    </div>
  );
}
