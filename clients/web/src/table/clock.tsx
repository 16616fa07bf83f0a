import { useEffect, useState } from "preact/hooks";
import { t } from "../language";

const URGENT_SECONDS = 10;

/** The time that is left of a turn, as a ring round the player's badge and in figures. */
export function Clock({ deadline, moveSeconds }: { deadline: number; moveSeconds: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, (deadline - Date.now()) / 1000);
  return (
    <span class={`clock ${left <= URGENT_SECONDS ? "urgent" : ""}`}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle
          cx="20"
          cy="20"
          r="18.5"
          pathLength={1}
          stroke-dasharray={`${Math.min(1, left / moveSeconds)} 1`}
        />
      </svg>
      <span role="timer" aria-label={t.table.timeLeft}>
        {timeText(Math.ceil(left))}
      </span>
    </span>
  );
}

function timeText(seconds: number): string {
  if (seconds >= 2 * 86_400) return t.table.days(Math.floor(seconds / 86_400));
  if (seconds >= 3_600) return t.table.hours(Math.floor(seconds / 3_600));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
