import { type Card, isMyTurn, isOver, type Match, type Move, type Table } from "@kozyr/client";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { gameOf, rulesOf, variants } from "../games";
import type { Offer } from "../games/game";
import { useSeatNames } from "../names";
import { useSession } from "../session";
import { Dialog } from "../ui/dialog";
import { Help } from "../ui/help";
import { useAction, useKeys, useTitle } from "../ui/hooks";
import { Problem } from "../ui/page";
import { listed } from "../ui/text";
import { AfterMatch } from "./after-match";
import { Board } from "./board";
import { useChoice } from "./choice";
import type { Frame } from "./frames";
import type { Choosing } from "./hand";
import { ScoreSheet } from "./score-sheet";
import { Screen } from "./screen";
import { Standing } from "./standing";

const RESIGN = { kind: { case: "resign", value: {} } } as const;

interface Props {
  table: Table;
  frame: Frame;
  present?: string[];
}

/** A match that is being played, for a player or a spectator. */
export function Live({ table, frame, present = [] }: Props) {
  const { client } = useSession();
  const { match, update, view } = frame;
  const game = gameOf(match);
  const names = useSeatNames(match);
  const choice = useChoice(frame);
  const moving = useAction();
  const hinting = useAction();
  const resigning = useAction();
  const [played, setPlayed] = useState(0);
  const [triedAt, setTriedAt] = useState(0);
  const [hint, setHint] = useState<{ version: number; label: string }>();

  const seat = update.seat;
  const sitter = match.seats[seat ?? -1];
  const playing = !!sitter && !isOver(match) && !sitter.quit;
  // A move's answer may come before its update, and until then the legal moves shown are old.
  const current = frame.kind === "settled" && update.version >= played && !moving.busy;
  const inControl = current && playing && !sitter.standIn;
  const legal = inControl ? update.legal : undefined;
  const myTurn = inControl && isMyTurn(update);
  // A refusal is about the table as it stood, and may even come after the next version.
  const refusal = triedAt === update.version ? moving.error : undefined;
  const dismiss = () => {
    moving.dismiss();
    hinting.dismiss();
  };
  useTitle(myTurn ? "Your turn" : game.title);
  useEffect(() => {
    if (frame.kind === "played") choice.select([]);
    hinting.dismiss();
  }, [frame]);

  const play = (move: Parameters<Table["play"]>[0]) =>
    moving.run(async () => {
      choice.select([]);
      setTriedAt(update.version);
      setPlayed(await table.play(move, update.version));
    });
  const suggest = () =>
    hinting.run(async () => {
      const { move, version } = await client.matches.getHint({ matchId: match.matchId });
      choice.select(game.cardsOf(move as Move));
      setHint({ version, label: game.offer(move as Move).label });
    });

  const choosing: Choosing = {
    selected: choice.selected,
    playable: legal ? choice.playable : new Set(),
    beating: legal ? (game.beating?.(legal) ?? []) : [],
    toggle(card) {
      dismiss();
      choice.toggle(card);
    },
    drop(card) {
      const cards = choice.selected.includes(card) ? choice.selected : [card];
      const [only, another] = legal ? choice.offersFor(cards) : [];
      if (only && !another) play(only.move);
      else choice.select(cards);
      return !!only && !another;
    },
  };

  useKeys((key, target) => {
    if (key === "ArrowLeft" || key === "ArrowRight") return stepFocus(key === "ArrowLeft" ? -1 : 1);
    if (key === "Escape") choice.select([]);
    if (!legal) return false;
    let offer = choice.bare.find(({ shortcut }) => shortcut === key.toLowerCase());
    if (key === "Enter" && target.matches(".held")) {
      const focused: Card = Number(target.getAttribute("data-track"));
      const cards = choice.selected.length > 0 ? choice.selected : [focused];
      const [only, another] = choice.offersFor(cards);
      if (another) {
        choice.select(cards);
        setTimeout(() => document.querySelector<HTMLElement>(".moves button")?.focus());
        return true;
      }
      offer = only ?? choice.attempt;
    }
    if (offer) play(offer.move);
    return !!offer;
  });
  useLayoutEffect(() => {
    // The card or button that had the focus has gone with the last move.
    if (myTurn && document.activeElement === document.body) stepFocus(1);
  }, [myTurn, update]);

  const button = ({ label, move, shortcut }: Offer, style: string) => (
    <button
      key={label}
      type="button"
      class={style}
      aria-keyshortcuts={shortcut}
      onClick={() => play(move)}
    >
      {label}
      {shortcut && (
        <span class="key" aria-hidden="true">
          {shortcut.toUpperCase()}
        </span>
      )}
    </button>
  );
  const others = current ? update.waitingOn.map((seat) => names[seat] ?? "") : [];
  let prompt = others.length > 0 ? `Waiting for ${listed(others)}` : "";
  if (legal && view)
    prompt = myTurn ? `Your turn: ${game.prompt(view, legal)}` : `${prompt}. You may play too`;
  if (legal && hint?.version === update.version) prompt = `A bot would: ${hint.label}`;
  if (legal && choice.isFull) prompt = `No more than ${choice.selected.length} cards fit now`;
  if (moving.busy) prompt = "Sending your move…";
  if (resigning.busy) prompt = "Resigning…";
  const resign = () => resigning.run(() => table.play(RESIGN, update.version));

  const tools = (
    <>
      <Help game={game} rules={rulesOf(match)} variants={variants(match)} />
      {!!view?.deal && (
        <ScoreSheet table={table} match={{ ...match, version: update.version }} you={seat} />
      )}
      {playing && (
        <Dialog
          opener="Resign"
          title="Resign this match?"
          confirm={{ label: "Resign", action: resign }}
        >
          <p>{ifResigning(match, seat)}</p>
        </Dialog>
      )}
    </>
  );
  return (
    <Screen
      title={!sitter || sitter.quit ? `Watching ${game.title}` : game.title}
      notice={<Standing table={table} frame={frame} />}
      frame={frame}
      tools={tools}
    >
      <Board
        frame={frame}
        you={seat}
        present={present}
        choosing={playing ? choosing : undefined}
        afterMatch={<AfterMatch table={table} match={match} seated={seat !== undefined} />}
      >
        <Problem text={resigning.error ?? refusal ?? hinting.error} />
        <p class={`prompt ${myTurn ? "mine" : ""}`} role="status">
          {prompt}
        </p>
        <div class="row moves">
          {legal && (
            <>
              {choice.offers.map((offer) => button(offer, "primary"))}
              {choice.attempt && button(choice.attempt, "doubtful")}
              {choice.bare.map((offer) => button(offer, choice.playable.size > 0 ? "" : "primary"))}
              {match.settings?.hints && myTurn && choice.playable.size > 0 && (
                <button type="button" class="quiet" onClick={suggest}>
                  Hint
                </button>
              )}
            </>
          )}
        </div>
      </Board>
    </Screen>
  );
}

function ifResigning({ seats, settings }: Match, you?: number): string {
  const others = seats.filter(({ bot }, seat) => seat !== you && !bot);
  if (settings?.playOn && others.some(({ quit }) => !quit)) {
    return "You will come last, and a bot will play your seat for the others.";
  }
  return others.some(({ quit }) => quit)
    ? "The match will end. Those who resigned before you will be placed behind you."
    : "You will come last.";
}

/** Moves the focus along the hand. From outside it, the focus goes to what can be played. */
function stepFocus(step: number): boolean {
  const cards = [...document.querySelectorAll<HTMLElement>("button.held")];
  const index = cards.indexOf(document.activeElement as HTMLElement);
  const first = (selector: string) => document.querySelector<HTMLElement>(selector);
  const next =
    index < 0
      ? (first(".held.playable") ?? first(".moves button") ?? cards[0])
      : cards.at((index + step) % cards.length);
  next?.focus({ preventScroll: true });
  return !!next;
}
