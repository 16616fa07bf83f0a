import { isOver, type Match, type Table } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { useSeatNames } from "../names";
import { downloadRecord } from "../ui/download";
import { useAction, useKeys, useLoaded } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Select } from "../ui/select";
import { type Frame, framesOf } from "./frames";

const OPEN_CARDS = -1;
const STEP_MS = 1100;
const ICONS = {
  back: "M6 5h2.5v14H6zM19 5v14L9 12z",
  forward: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
  play: "M7 4v16l13-8z",
  save: "M10.5 3h3v8H18l-6 6-6-6h4.5zM4 19h16v2.5H4z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
};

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
    // A turn that is past has no clock to count down.
    frames.push(
      ...framesOf(update, frames.at(-1)).map((frame) => ({ ...frame, deadline: undefined })),
    );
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

  const button = (label: string, icon: string, action: () => void) => (
    <button type="button" class="icon" aria-label={label} title={label} onClick={action}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  const seats = names.map((name, seat): [number, string] => [seat, `${seat + 1}. ${name}`]);
  return (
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
      {isOver(match) && (
        <>
          <Select
            label="Seen as"
            choices={[[OPEN_CARDS, "Open cards"], ...seats]}
            value={eyes}
            onChange={setEyes}
          />
          {button("Download the record", ICONS.save, save)}
        </>
      )}
      <Problem text={saving.error} />
    </div>
  );
}
