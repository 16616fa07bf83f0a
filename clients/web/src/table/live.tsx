import {
  isMyTurn,
  isOver,
  legalMoves,
  type Match,
  type Move,
  type Table,
  type View,
} from "@kozyr/client";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { play } from "../device/sounds";
import { useTitle, useTurnSignal } from "../device/title";
import { gameOf, rulesOf, stakeOf, termsOf, variants } from "../games";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Chat, useBubbles } from "../people/chat";
import type { Heard } from "../people/heard";
import { Players } from "../people/players";
import { useSession } from "../session";
import { Dialog } from "../ui/dialog";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { Problem } from "../ui/page";
import { AfterMatch, useCounted } from "./after-match";
import { Board } from "./board";
import type { Frame } from "./frames";
import { ScoreSheet, useLastDeal } from "./score-sheet";
import { Screen } from "./screen";
import { Standing } from "./standing";
import { useTurn } from "./turn";
import { wordsFor } from "./words";

interface Props {
  table: Table;
  frame: Frame;
  present?: string[];
  signals: Heard[];
  chatOver?: boolean;
  isCut?: boolean;
}

/** A match that is being played, for a player or a spectator. */
export function Live({ table, frame, present = [], signals, chatOver, isCut }: Props) {
  const { client, playerId } = useSession();
  const { match, update } = frame;
  const view = frame.view as View;
  const game = gameOf(match);
  const names = useSeatNames(match);
  const bubbles = useBubbles(match, signals);
  const moving = useAction();
  const hinting = useAction();
  const resigning = useAction();
  const [played, setPlayed] = useState(0);
  const [triedAt, setTriedAt] = useState(0);
  const [hint, setHint] = useState<{ version: number; label: string }>();

  const seat = update.seat;
  const sitter = match.seats[seat ?? -1];
  const playing = !!sitter && !isOver(match) && !sitter.quit;
  const maySpeak = !!sitter && !sitter.quit && !chatOver;
  const ownSeat = frame.kind === "settled" && playing && !sitter.standIn && !match.held;
  // A move's answer may come before its update, and until then the legal moves shown are old.
  const sending = moving.busy || resigning.busy;
  const current = frame.kind === "settled" && update.version >= played && !sending;
  const legal = current && ownSeat ? update.legal : undefined;
  const myTurn = !!legal && isMyTurn(update);
  // A refusal is about the table as it stood, and may even come after the next version.
  const refusal = triedAt === update.version ? moving.error : undefined;

  const { choice, choosing, buttons } = useTurn({
    frame,
    moves: useMemo(() => legalMoves(legal), [legal]),
    myTurn,
    onMove: (move) =>
      moving.run(async () => {
        setTriedAt(update.version);
        setPlayed(await table.play(move, update.version));
      }),
    onPick() {
      moving.dismiss();
      hinting.dismiss();
    },
  });
  useTitle(game.title);
  useTurnSignal(ownSeat && isMyTurn(update));
  useTableSounds(frame);
  useEffect(() => {
    hinting.dismiss();
    resigning.dismiss();
  }, [frame]);
  // One who was ejected has a spectator's view, but the result is still theirs.
  const own = match.seats.findIndex((seat) => seat.playerId === playerId);
  const counted = useCounted(match, own >= 0);
  const lastDeal = useLastDeal(frame, names);

  const suggest = () =>
    hinting.run(async () => {
      const { move, version } = await client.matches.getHint({ matchId: match.matchId });
      choice.select(game.cardsOf(move as Move));
      setHint({ version, label: game.offer(move as Move, view).label });
    });
  const resign = () => resigning.run(async () => setPlayed(await table.resign()));

  const words = wordsFor(match, names, seat);
  const others = (current && !match.held ? update.waitingOn : []).flatMap((awaited) => {
    if (match.seats[awaited]?.standIn) return t.names.awaitedBotOf(words.seat(awaited));
    return awaited === seat ? [] : (names[awaited] ?? "");
  });
  let prompt = others.length > 0 ? t.turn.waiting(others) : "";
  if (legal)
    prompt = myTurn
      ? `${t.turn.yours}: ${game.prompt(view, legal)}`
      : `${prompt}. ${t.turn.youToo}`;
  if (legal && hint?.version === update.version) prompt = t.turn.hinted(hint.label);
  if (legal && choice.isFull) prompt = t.turn.full(choice.selected.length);
  if (moving.busy) prompt = t.turn.sending;
  if (resigning.busy) prompt = t.resigning.busy;

  const { verb, question } = t.resigning;
  const tools = (
    <>
      <Help game={game} rules={rulesOf(match)} variants={[termsOf(match), ...variants(match)]} />
      {view.deal > 0 && !game.isPlain && (
        <ScoreSheet table={table} match={{ ...match, version: update.version }} you={seat} />
      )}
      <Chat table={table} match={match} signals={signals} maySpeak={maySpeak} />
      <Players match={match} />
      {playing && !match.held && game.role(view, seat ?? 0)?.kind !== "out" && (
        <Dialog
          opener={verb}
          icon="resign"
          title={question}
          confirm={{ label: verb, action: resign }}
        >
          <p>{ifResigning(match, seat)}</p>
        </Dialog>
      )}
    </>
  );
  return (
    <Screen
      title={!sitter || sitter.quit ? t.table.watching(game.title) : game.title}
      subtitle={stakeOf(match)}
      notice={
        <>
          <Standing table={table} frame={frame} />
          {lastDeal && <p role="status">{lastDeal}</p>}
        </>
      }
      frame={frame}
      tools={tools}
    >
      <Board
        frame={frame}
        names={names}
        you={own < 0 ? undefined : own}
        present={isCut ? undefined : present}
        played={counted}
        bubbles={bubbles}
        choosing={playing ? choosing : undefined}
        afterMatch={<AfterMatch table={table} match={match} seated={seat !== undefined} />}
      >
        <Problem text={resigning.error ?? refusal ?? hinting.error} />
        <p class={`prompt ${myTurn ? "mine" : ""}`} role="status">
          {prompt}
        </p>
        <div class="row moves">
          {buttons}
          {match.settings?.hints && myTurn && choice.playable.size > 0 && (
            <button type="button" class="quiet" onClick={suggest}>
              {t.turn.hint}
            </button>
          )}
        </div>
      </Board>
    </Screen>
  );
}

/** The first frame is old news, and makes no sound. */
function useTableSounds(frame: Frame): void {
  const first = useRef(frame);
  useEffect(() => {
    if (frame === first.current) return;
    const kinds = frame.events.map(({ kind }) => kind.case);
    if (kinds.includes("ended")) play("end");
    else if (kinds.includes("game") && !document.hidden) play("card");
  }, [frame]);
}

function ifResigning({ seats, settings }: Match, you?: number): string {
  const others = seats.filter(({ bot }, seat) => seat !== you && !bot);
  if (settings?.playOn && others.some(({ quit }) => !quit)) return t.resigning.botPlaysOn;
  return others.some(({ quit }) => quit) ? t.resigning.othersBehind : t.resigning.last;
}
