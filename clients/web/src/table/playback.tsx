import { isOver, type Match, type Table } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language";
import { useSeatNames } from "../names";
import { downloadRecord } from "../ui/download";
import { useAction, useKeys, useLoaded } from "../ui/hooks";
import { Icon, type IconName } from "../ui/icon";
import { Problem } from "../ui/page";
import { Select } from "../ui/select";
import { type Frame, framesOf } from "./frames";

const OPEN_CARDS = -1;
const STEP_MS = 1100;

/** A match's past, and the place in it. Of a match under way, it has what a spectator sees. */
export function usePlayback(table: Table, match: Match) {
  const [eyes, setEyes] = useState(OPEN_CARDS);
  const [step, setStep] = useState(0);
  const { value: all = [], error } = useLoaded(
    (signal) => load(table, match, eyes, signal),
    [eyes, match.version],
  );
  const frames = all.filter(({ view }) => view);
  const updates = [...new Set(all.map(({ update }) => update))];
  return {
    table,
    match,
    updates,
    frames,
    frame: frames[step],
    error,
    eyes,
    setEyes,
    step,
    setStep,
  };
}

export type Playback = ReturnType<typeof usePlayback>;

async function load(table: Table, match: Match, eyes: number, signal: AbortSignal) {
  const kind =
    eyes === OPEN_CARDS
      ? ({ case: "openCards", value: isOver(match) } as const)
      : ({ case: "seat", value: eyes } as const);
  const frames: Frame[] = [];
  for await (const update of table.watch({ afterVersion: 0, perspective: { kind }, signal })) {
    frames.push(...framesOf(update, frames.at(-1)));
    if (update.version === match.version) break;
  }
  return frames;
}

/** The buttons under a replay. */
export function Transport({ table, match, frames, eyes, setEyes, step, setStep }: Playback) {
  const names = useSeatNames(match);
  const [running, setRunning] = useState(false);
  const saving = useAction();
  const last = frames.length - 1;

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

  const button = (label: string, icon: IconName, action: () => void) => (
    <button type="button" class="icon" aria-label={label} title={label} onClick={action}>
      <Icon name={icon} />
    </button>
  );
  const seats = names.map((name, seat): [number, string] => [seat, `${seat + 1}. ${name}`]);
  return (
    <div class="transport">
      {button(t.replay.back, "back", () => goTo(step - 1))}
      {button(running ? t.replay.pause : t.replay.play, running ? "pause" : "play", toggle)}
      {button(t.replay.forward, "forward", () => goTo(step + 1))}
      <input
        type="range"
        aria-label={t.replay.step}
        min={0}
        max={last}
        value={step}
        onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
      />
      <span class="steps">
        {step} / {last}
      </span>
      {isOver(match) && (
        <>
          <Select
            label={t.replay.seenAs}
            choices={[[OPEN_CARDS, t.replay.openCards], ...seats]}
            value={eyes}
            onChange={setEyes}
          />
          {button(t.replay.download, "save", save)}
        </>
      )}
      <Problem text={saving.error} />
    </div>
  );
}
