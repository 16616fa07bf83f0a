import type { Caveat, Match, SeatMoves, Table } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { recallEvidence } from "../evidence";
import { gameOf } from "../games";
import { t } from "../language";
import { nameOf, useSeatNames } from "../names";
import { absolute, links } from "../routes";
import { Dialog } from "../ui/dialog";
import { downloadRecord } from "../ui/download";
import { useAction, useLoaded } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Share } from "../ui/share";

const PATIENCE_MS = 5000;
const texts = t.fairness;

interface Props {
  table: Table;
  match: Match;
  /** In place of the replay's usual link. */
  children?: ComponentChildren;
}

/** Verifies a match that is over, here in the browser, and offers its record. */
export function Fairness({ table, match, children }: Props) {
  const { isPlain } = gameOf(match);
  const saving = useAction();
  const [attempt, setAttempt] = useState(0);
  const { value: report, error } = useLoaded(
    async (signal) =>
      isPlain ? undefined : recallEvidence(table).verify({ signal, retryForMs: PATIENCE_MS }),
    [table, attempt],
  );
  const names = useSeatNames(match);
  let verdict = error || isPlain ? texts.verdicts.unchecked : texts.verdicts.checking;
  let status = error ? texts.couldNotCheck : texts.isChecking;
  if (isPlain) status = texts.otherGame;
  if (report) {
    verdict = report.verified ? texts.verdicts.verified : texts.verdicts.failed;
    status = texts.hasChecked;
  }
  // Few open the dialog, and a bare "verified" would suggest that the players made every move.
  if (report?.verified && report.caveats.some(({ kind }) => kind === "platformMoves")) {
    verdict += `, ${texts.withPlatformMoves}`;
  }
  const { scripted, inviteOnly, openToSpectators } = match.settings ?? {};
  const wasNeverDealt = report?.caveats.some(({ kind }) => kind === "calledOff");
  const sawNoPlay = report?.caveats.some(({ kind }) => kind === "receipts");
  const checks = report?.checks.filter(({ name, ok }) => !(ok && sawNoPlay && name === "receipts"));
  const colour = report && (report.verified ? "passed-check" : "failed-check");
  const save = async () => downloadRecord(table.matchId, report?.record ?? (await table.record()));
  const button = (label: string, action: () => void) => (
    <button type="button" onClick={action}>
      {label}
    </button>
  );
  return (
    <Dialog
      opener={
        <span class={colour}>
          {scripted ? texts.scripted : texts.fair}: {verdict}
        </span>
      }
      icon="fairness"
      title={texts.title}
      buttons={
        report || isPlain
          ? button(t.replay.download, () => saving.run(save))
          : error && button(t.common.tryAgain, () => setAttempt(attempt + 1))
      }
    >
      <p>{status}</p>
      <Problem text={error ?? saving.error} />
      <ul class="checks">
        {checks?.map(({ name, ok, detail }) => (
          <li key={name}>
            <span
              class={ok ? "passed-check" : "failed-check"}
              role="img"
              aria-label={ok ? texts.passed : texts.failed}
            >
              {ok ? "✓" : "✗"}
            </span>
            <span class="grow">
              {name === "own seed" && wasNeverDealt ? texts.seedNotBlamed : texts.checks[name]}
              {!ok && name === "own key" && <span class="fine">{texts.otherDevice}</span>}
              {!ok && (
                <span class="fine" lang="en">
                  {detail}
                </span>
              )}
            </span>
          </li>
        ))}
      </ul>
      {!!report?.seats.length && (
        <ul class="fine movers" aria-label={texts.movers}>
          {report.seats.map((moves, seat) => (
            <li key={seat}>
              <bdi>
                {names[match.seats.findIndex(({ playerId }) => playerId === moves.playerId)]}
              </bdi>
              : {moversOf(moves)}
            </li>
          ))}
        </ul>
      )}
      {report?.caveats.map((caveat, index) => (
        <p key={index} class="fine">
          {noteOf(caveat)}
        </p>
      ))}
      {children ?? <Share label={texts.link} text={absolute(links.replay(table.matchId))} />}
      {inviteOnly && !openToSpectators && <p class="fine">{texts.private}</p>}
    </Dialog>
  );
}

function moversOf(moves: SeatMoves): string {
  const sources = (["signed", "newKey", "clock", "bot", "platform"] as const).filter(
    (source) => moves[source] > 0,
  );
  return sources.map((source) => texts.movesBy[source](moves[source])).join(", ") || texts.noMoves;
}

function noteOf(caveat: Caveat): string {
  if (caveat.kind === "newKey") return texts.newKey(nameOf(caveat.playerId), caveat.times);
  if (caveat.kind === "calledOff") return texts.calledOff(caveat.unseeded.map((id) => nameOf(id)));
  if (caveat.kind === "unseeded") return texts.unseeded(nameOf(caveat.playerId));
  if (caveat.kind === "ejected") return texts.ejected(nameOf(caveat.playerId));
  if (caveat.kind !== "platformMoves") return texts.caveats[caveat.kind];
  return texts.platformMoves(caveat.platform, caveat.moves, nameOf(caveat.playerId));
}
