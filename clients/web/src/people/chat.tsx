import {
  Emote,
  type Match,
  type Signal,
  TenantPolicy_Signals as Signals,
  type Table,
} from "@kozyr/client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { play } from "../device/sounds";
import { t } from "../language";
import { nameOf } from "../names";
import { useSession } from "../session";
import { Dialog } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { Problem } from "../ui/page";
import { contained, excessOf } from "../ui/text";
import type { Heard } from "./heard";
import { otherPeople } from "./players";

const BUBBLE_MS = 5000;
const MESSAGE_BYTES = 280;
/** What could not be said soon is better not said a minute later. */
const SOON = { retryForMs: 5000 };
const EMOTES = new Map(
  Object.entries(t.chat.emotes).map(([name, text]) => [Emote[name as keyof typeof Emote], text]),
);

function textOf({ content }: Signal): string {
  return contained((content.case === "emote" ? EMOTES.get(content.value) : content.value) ?? "…");
}

/** What each seat has said in the last few seconds. */
export function useBubbles({ seats }: Match, signals: Heard[]): (string | undefined)[] {
  const [faded] = useState(() => new WeakSet(signals));
  const [timed] = useState(() => new WeakSet(signals));
  const [, redraw] = useState({});
  useEffect(() => {
    const fresh = signals.filter((signal) => signal.isNew && !timed.has(signal));
    if (fresh.length === 0) return;
    for (const signal of fresh) timed.add(signal);
    play("message");
    setTimeout(() => {
      for (const signal of fresh) faded.add(signal);
      redraw({});
    }, BUBBLE_MS);
  }, [signals]);
  return seats.map(({ playerId }) => {
    const last = signals.findLast((signal) => signal.playerId === playerId);
    return last?.isNew && !faded.has(last) ? textOf(last) : undefined;
  });
}

interface Props {
  table: Table;
  match: Match;
  signals: Heard[];
  /** Spectators only listen. */
  maySpeak: boolean;
}

export function Chat({ table, match, signals, maySpeak }: Props) {
  const { playerId, policy } = useSession();
  const [open, setOpen] = useState(false);
  const [lastRead, setLastRead] = useState<Heard>();
  if (policy.signals === Signals.NONE || otherPeople(match, playerId).length === 0) return null;
  const unread = signals
    .slice(lastRead ? signals.indexOf(lastRead) + 1 : 0)
    .filter((signal) => signal.isNew && signal.playerId !== playerId);
  const toggle = (open: boolean) => {
    setOpen(open);
    setLastRead(signals.at(-1));
  };
  const badge = !open && unread.length > 0 && (
    <span class="unread" role="img" aria-label={t.chat.unread(unread.length)}>
      {unread.length}
    </span>
  );
  const last = unread.at(-1);
  return (
    <>
      <Dialog
        opener={t.chat.title}
        icon="chat"
        badge={badge}
        title={t.chat.title}
        onToggle={toggle}
      >
        <Said signals={signals} />
        {maySpeak && <Speak table={table} mayType={policy.signals === Signals.TEXT} />}
      </Dialog>
      <p class="unseen" aria-live="polite">
        {last && `${nameOf(last.playerId)}: ${textOf(last)}`}
      </p>
    </>
  );
}

function Said({ signals }: { signals: Signal[] }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [signals]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="said" role="log" aria-label={t.chat.title} tabIndex={0} ref={list}>
      {signals.length === 0 && <p class="fine">{t.chat.empty}</p>}
      {signals.map((signal, index) => (
        <p key={index}>
          <bdi class="speaker">{nameOf(signal.playerId)}</bdi> <bdi>{textOf(signal)}</bdi>
        </p>
      ))}
    </div>
  );
}

function Speak({ table, mayType }: { table: Table; mayType: boolean }) {
  const [text, setText] = useState("");
  const { run, error } = useAction();
  const emote = (emote: Emote, button: Element) =>
    run(() => table.sendSignal(emote, SOON).then(() => button.closest("dialog")?.close()));
  const excess = excessOf(text.trim(), MESSAGE_BYTES);
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => table.sendSignal(text.trim(), SOON).then(() => setText("")));
  };
  return (
    <>
      <div class="row emotes">
        {[...EMOTES].map(([value, label]) => (
          <button
            key={value}
            type="button"
            onClick={({ currentTarget }) => emote(value, currentTarget)}
          >
            {label}
          </button>
        ))}
      </div>
      {mayType && (
        <form class="inline" onSubmit={submit}>
          <label>
            {t.chat.message}
            <input
              required
              value={text}
              autocomplete="off"
              onInput={({ currentTarget }) => setText(currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary" disabled={!!excess}>
            {t.chat.send}
          </button>
        </form>
      )}
      <Problem text={excess ?? error} />
    </>
  );
}
