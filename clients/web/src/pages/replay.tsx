import { isOver, type Match, type Table } from "@kozyr/client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { gameOf } from "../games";
import { useSeatNames } from "../names";
import { links } from "../routes";
import { tableOf, useSession } from "../session";
import { Board } from "../table/board";
import { Fairness } from "../table/fairness";
import { type Frame, framesOf } from "../table/frames";
import { Screen } from "../table/screen";
import { downloadRecord } from "../ui/download";
import { useAction, useKeys, useLoaded, useTitle } from "../ui/hooks";
import { Page, Pending, Problem } from "../ui/page";
import { Select } from "../ui/select";
import { Room } from "./room";

const OPEN_CARDS = -1;
const STEP_MS = 1100;
const ICONS = {
  back: "M6 5h2.5v14H6zM19 5v14L9 12z",
  forward: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
  play: "M7 4v16l13-8z",
  save: "M10.5 3h3v8H18l-6 6-6-6h4.5zM4 19h16v2.5H4z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
};

export function ReplayPage({ matchId }: { matchId: string }) {
  const { client } = useSession();
  const table = useMemo(() => tableOf(client, matchId), [client, matchId]);
  const { value, error } = useLoaded(
    (signal) => client.matches.getMatch({ matchId }, { signal }),
    [matchId],
  );
  const match = value?.match;
  if (!match) return <Pending error={error} />;
  if (!isOver(match)) {
    return (
      <Page title="This match is not over yet">
        <a class="button primary" href={links.match(matchId)}>
          Go to the table
        </a>
      </Page>
    );
  }
  if (!match.startTime) return <Room match={match} refresh={() => {}} />;
  return <Replay table={table} match={match} />;
}

function Replay({ table, match }: { table: Table; match: Match }) {
  const names = useSeatNames(match);
  const [eyes, setEyes] = useState(OPEN_CARDS);
  const [step, setStep] = useState(0);
  const [running, setRunning] = useState(false);
  const { value: frames = [], error } = useLoaded((signal) => load(table, eyes, signal), [eyes]);
  const saving = useAction();
  const last = frames.length - 1;
  const title = `Replay of ${gameOf(match).title}`;
  useTitle(title);

  const goTo = (step: number) => {
    setRunning(false);
    setStep(Math.max(0, Math.min(last, step)));
  };
  const save = () => saving.run(async () => downloadRecord(table.matchId, await table.record()));
  const toggle = () => {
    if (step === last) setStep(0);
    setRunning(!running);
  };
  useEffect(() => {
    if (!running) return;
    if (step >= last) return setRunning(false);
    const timer = setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [running, step, last]);
  useKeys((key) => {
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[key];
    if (to !== undefined) goTo(to);
    return to !== undefined;
  });

  const frame = frames[step];
  if (error || !frame) return <Pending error={error} />;
  const button = (label: string, icon: string, action: () => void) => (
    <button type="button" class="icon" aria-label={label} title={label} onClick={action}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  const seats = names.map((name, seat): [number, string] => [seat, `${seat + 1}. ${name}`]);
  return (
    <Screen title={title} frame={frame} tools={<Fairness table={table} match={match} />}>
      <Board frame={frame} />
      <div class="transport">
        {button("Step back", ICONS.back, () => goTo(step - 1))}
        {button(running ? "Pause" : "Play", running ? ICONS.pause : ICONS.play, toggle)}
        {button("Step forward", ICONS.forward, () => goTo(step + 1))}
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={step}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
        <span class="steps">
          {step} / {last}
        </span>
        <Select
          label="Seen as"
          choices={[[OPEN_CARDS, "Open cards"], ...seats]}
          value={eyes}
          onChange={setEyes}
        />
        {button("Download the record", ICONS.save, save)}
        <Problem text={saving.error} />
      </div>
    </Screen>
  );
}

async function load(table: Table, eyes: number, signal: AbortSignal): Promise<Frame[]> {
  const kind =
    eyes === OPEN_CARDS
      ? ({ case: "openCards", value: true } as const)
      : ({ case: "seat", value: eyes } as const);
  const frames: Frame[] = [];
  for await (const update of table.watch({ afterVersion: 0, perspective: { kind }, signal })) {
    frames.push(...framesOf(update, frames.at(-1)));
  }
  return frames.filter(({ view }) => view);
}
