import {
  Cause,
  type Event,
  type Incident,
  Incident_Kind as Kind,
  type Match,
  timestampMs,
  type Update,
} from "@kozyr/client";
import { useEffect, useRef } from "preact/hooks";
import type { Playback } from "../../table/playback";
import { scenesOf } from "../../table/scenes";
import { wordsFor } from "../../table/words";
import { contained } from "../../ui/text";
import { count } from "../count";
import { stateOf } from "./match-columns";

interface Line {
  time: number;
  text: string;
  /** Absent for an incident. */
  update?: Update;
}

const ms = (time: Match["createTime"]) => (time ? timestampMs(time) : 0);

/** The match's versions and its incidents in one list. A click on a version shows its table. */
export function Timeline({ playback, incidents }: { playback: Playback; incidents: Incident[] }) {
  const { match, updates, frames, frame, setStep } = playback;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (row?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [frame?.update]);
  let { seats } = match;
  const lines: Line[] = [
    ...updates.map((update) => {
      seats = update.match?.seats ?? seats; // a bot may stand in for only part of the match
      return { time: ms(update.time), text: told(update, match, seats), update };
    }),
    ...incidents.map((incident) => ({ time: ms(incident.time), text: described(incident) })),
  ].sort((one, other) => one.time - other.time);
  let deadline = 0;
  const rows = lines.map(({ time, text, update }, index) => {
    const left = deadline ? `${((deadline - time) / 1000).toFixed(1)} s` : "";
    deadline = ms(update?.turn?.deadline) || deadline;
    const step = frames.findIndex((frame) => frame.update === update);
    return (
      <tr
        key={index}
        class={update ? "" : "incident"}
        aria-current={update && update === frame?.update}
      >
        <td>{new Date(time).toISOString().slice(11, 23)}</td>
        <td>
          {step < 0 ? (
            update?.version
          ) : (
            <button type="button" class="quiet" onClick={() => setStep(step)}>
              {update?.version}
            </button>
          )}
        </td>
        <td>{left}</td>
        <td>{text}</td>
      </tr>
    );
  });
  return (
    <div class="timeline" ref={list}>
      <table aria-label="Timeline">
        <thead>
          <tr>
            <th>UTC</th>
            <th>Version</th>
            <th>Time left</th>
            <th>What happened</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </div>
  );
}

function told({ events, view }: Update, match: Match, seats: Match["seats"]): string {
  const ids = match.seats.map(({ playerId }) => contained(playerId));
  const words = wordsFor(match, ids);
  const scenes = scenesOf({ ...match, seats }, events, words, view);
  const said = events.map(
    (event, index) => scenes[index]?.says ?? aboutMatch(event, { ...match, seats }),
  );
  return said.filter(Boolean).join(" ");
}

function aboutMatch({ kind }: Event, match: Match): string | undefined {
  switch (kind.case) {
    case "created":
      return "The match was created.";
    case "joined":
      return `${kind.value.playerId} sat down.`;
    case "hostChanged":
      return kind.value.playerId && `${kind.value.playerId} became the host.`;
    case "left":
      if (kind.value.declined) return `${kind.value.playerId} declined.`;
      return `${kind.value.playerId} ${kind.value.removed ? "was removed" : "left"}.`;
    case "seatsLocked":
      return "The seats were locked.";
    case "seedRevealed":
      return `${match.seats[kind.value.seat]?.playerId} revealed their seed.`;
    case "deviceChanged":
      return `The seat of ${match.seats[kind.value.seat]?.playerId} got the key of another device.`;
    case "deadlineExtended":
      return "The wait began again, after an outage, the failure of a player's node, or a hold.";
    case "ended": {
      const { cause, playerIds, reason } = kind.value;
      const whom = playerIds.length > 0 ? ` (${playerIds.join(", ")})` : "";
      const words = cause === Cause.ABORTED ? contained(reason) : "";
      return `The match ended: ${stateOf({ ...match, voided: false })}${whom}. ${words}`;
    }
    default:
      return undefined;
  }
}

function described(incident: Incident): string {
  const { playerId, connection, reason, message, move, dropped, node, platform } = incident;
  const took = ms(incident.endTime) - ms(incident.time);
  switch (incident.kind) {
    case Kind.CONNECTED:
      return `${playerId} connected (connection ${connection}).`;
    case Kind.DISCONNECTED:
      return `${playerId} ${reason ? `was cut off as ${reason}` : "disconnected"} (connection ${connection}).`;
    case Kind.MOVE_REFUSED: {
      const why = `${reason ? `as ${reason}` : "by the rules"}${message && `: ${message}`}`;
      return `${playerId} sent ${move ? `“${move}”` : "a move"}, refused after ${took} ms ${why}.`;
    }
    case Kind.OUTAGE:
      return `The service was down for ${(took / 1000).toFixed(1)} s.`;
    case Kind.NODE_FAILED:
      return `The node ${node} stalled or died, which may have kept ${playerId} from playing for ${(took / 1000).toFixed(1)} s.`;
    case Kind.HAND_SEEN:
      return `The platform ${platform} looked at the hand of ${playerId}.`;
    case Kind.DROPPED:
      return `The journal dropped ${count(dropped, "incident")} ${playerId ? `of ${playerId}` : "without a player"}.`;
    default:
      return "Something happened that this console does not know.";
  }
}
