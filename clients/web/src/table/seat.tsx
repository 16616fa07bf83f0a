import { type Card, isOver, type Match } from "@kozyr/client";
import { PlayingCard } from "../cards/card";
import { gameOf, rulesOf } from "../games";
import { t } from "../language";
import { Avatar } from "../ui/avatar";
import { Clock } from "./clock";
import type { Frame } from "./frames";

const MOST_BACKS = 9;

interface PlateProps {
  frame: Frame;
  seat: number;
  name: string;
  /** The players who are connected. Undefined where that means nothing, as in a replay. */
  present?: string[];
  says?: string;
}

/** Partners share a colour. */
export function hueOfSeat(match: Match, seat: number): number {
  return rulesOf(match).teams ? (seat % 2) * 4 : seat;
}

/** Who sits in a seat, what they are doing, and their score. */
export function Plate({ frame, seat, name, present, says }: PlateProps) {
  const { match, view, update, deadline } = frame;
  const sitter = match.seats[seat];
  if (!view || !sitter) return null;
  const playing = !isOver(match);
  const waitedOn = frame.kind === "settled" && !match.held && update.waitingOn.includes(seat);
  const role = playing ? gameOf(match).role(view, seat) : undefined;
  const away = playing && present && !sitter.bot && !present.includes(sitter.playerId);
  const sides = view.scores.length;
  const teams = sides < match.seats.length;
  const score = gameOf(match).score(view.scores[seat % sides] ?? 0, rulesOf(match));
  const moveSeconds = Number(match.settings?.clock?.moveTime?.seconds ?? 1);
  return (
    <div class={`plate ${waitedOn ? "turn" : ""} ${role?.kind === "out" ? "out" : ""}`}>
      <span class="badge">
        <Avatar name={name} bot={!!sitter.bot || sitter.standIn} hue={hueOfSeat(match, seat)} />
        {waitedOn && present && deadline && <Clock deadline={deadline} moveSeconds={moveSeconds} />}
      </span>
      <span class="who">
        <bdi class="name">{name}</bdi>
        <span class="facts">
          {teams && <span>{t.names.team(seat % 2)}</span>}
          {score && <span>{score}</span>}
          {sitter.standIn ? (
            <span>{t.table.botPlays}</span>
          ) : (
            away && <span class="away">{t.table.away}</span>
          )}
          {waitedOn && <span class="unseen">{t.table.toMove}</span>}
        </span>
      </span>
      {role && <span class={`role ${role.kind}`}>{role.text}</span>}
      {says && (
        <bdi class="bubble" aria-hidden="true">
          {says}
        </bdi>
      )}
    </div>
  );
}

interface HoldingProps {
  seat: number;
  size: number;
  cards?: Card[];
  marked?: Card[];
}

/** Another seat's hand: backs, or with open cards the faces. */
export function Holding({ seat, size, cards, marked }: HoldingProps) {
  if (cards) {
    return (
      <div class="holding open" data-spot={seat}>
        {cards.map((card) => (
          <PlayingCard key={card} card={card} track={card} marked={marked?.includes(card)} />
        ))}
      </div>
    );
  }
  const shown = Math.min(size, MOST_BACKS);
  return (
    <div class="holding" data-spot={seat} role="img" aria-label={t.card.count(size)}>
      {Array.from({ length: shown }, (_, index) => (
        <span key={index} class="fanned" style={{ "--offset": index - (shown - 1) / 2 }}>
          <PlayingCard />
        </span>
      ))}
      {size > 0 && <span class="size">{size}</span>}
    </div>
  );
}
