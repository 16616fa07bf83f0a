import { useEffect, useMemo, useState } from "preact/hooks";
import { useTitle } from "../device/title";
import type { BuiltInGame } from "../games/game";
import { t } from "../language";
import { links } from "../routes";
import { Board } from "../table/board";
import { type Frame, framesOf } from "../table/frames";
import { Pacer } from "../table/pacer";
import { Screen } from "../table/screen";
import { useTurn } from "../table/turn";
import { Help } from "../ui/help";
import { Problem } from "../ui/page";
import { stepsOf } from "./recordings";

const NAMES = [t.names.you, t.lesson.teacher];
/** The teacher takes a moment over each move, so that a beginner can follow. */
const LEAST_HOLD_MS = 700;

/** A guided deal. It comes from a recording, so only the recorded move is open at each turn. */
export function Lesson({ game }: { game: BuiltInGame }) {
  const steps = useMemo(() => framed(game), [game]);
  const [index, setIndex] = useState(0);
  const [frame, setFrame] = useState(steps[0]?.frames[0] as Frame);
  const [strayed, setStrayed] = useState(false);
  const { frames = [], move } = steps[index] ?? {};
  useEffect(() => {
    const pacer = new Pacer(setFrame, LEAST_HOLD_MS);
    pacer.add(frames);
    return () => pacer.stop();
  }, [frames]);

  const asked = frame === frames.at(-1) ? move : undefined;
  const { choosing, buttons } = useTurn({
    frame,
    moves: asked ? [asked] : [],
    myTurn: !!asked,
    onMove: (made) => (made === asked ? setIndex(index + 1) : setStrayed(true)),
    onPick: () => setStrayed(false),
  });
  useEffect(() => setStrayed(false), [index]);
  const title = t.lesson.title(game.title);
  useTitle(title);

  const { lesson, lessonEnd } = t[game.name];
  const note = (
    <p class="note" role="status">
      {asked && (
        <span>
          <strong>{t.lesson.progress(index + 1, lesson.length)}.</strong> {lesson[index]}
        </span>
      )}
    </p>
  );
  const afterwards = (
    <>
      <p>{lessonEnd}</p>
      <div class="row">
        <a class="button primary" href={links.home}>
          {t.navigation.home}
        </a>
        <button type="button" onClick={() => setIndex(0)}>
          {t.lesson.again}
        </button>
      </div>
    </>
  );
  return (
    <Screen
      title={title}
      frame={frame}
      notice={!frame.match.result && note}
      tools={<Help game={game} />}
    >
      <Board
        frame={frame}
        names={NAMES}
        you={0}
        choosing={frame.match.result ? undefined : choosing}
        afterMatch={afterwards}
      >
        <Problem text={strayed ? t.lesson.notThat : undefined} />
        <div class="row moves">{buttons}</div>
      </Board>
    </Screen>
  );
}

function framed(game: BuiltInGame) {
  let last: Frame | undefined;
  return stepsOf(game).map(({ updates, move }) => {
    const frames = updates.flatMap((update) => {
      const frames = framesOf(update, last);
      last = frames.at(-1);
      return frames;
    });
    return { frames, move };
  });
}
