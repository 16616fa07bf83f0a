import type { Match, Table } from "@kozyr/client";
import { useState } from "preact/hooks";
import { recallEvidence } from "../evidence";
import { links } from "../routes";
import { Dialog } from "../ui/dialog";
import { downloadRecord } from "../ui/download";
import { useLoaded } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Share } from "../ui/share";

const PATIENCE_MS = 5000;

/** Verifies a match that is over, here in the browser, and offers its record. */
export function Fairness({ table, match }: { table: Table; match: Match }) {
  const [attempt, setAttempt] = useState(0);
  const { value: report, error } = useLoaded(
    (signal) => recallEvidence(table).verify({ signal, retryForMs: PATIENCE_MS }),
    [table, attempt],
  );
  let verdict = error ? "not checked" : "checking…";
  let status = error ? "could not check" : "is checking";
  if (report) [verdict, status] = [report.verified ? "verified" : "FAILED", "has checked"];
  const { scripted, inviteOnly, openToSpectators } = match.settings ?? {};
  const colour = report && (report.verified ? "passed-check" : "failed-check");
  const button = (label: string, action: () => void) => (
    <button type="button" onClick={action}>
      {label}
    </button>
  );
  return (
    <Dialog
      opener={
        <span class={colour}>
          {scripted ? "Scripted deal" : "Fair deal"}: {verdict}
        </span>
      }
      title="Was the deal fair?"
      buttons={
        report
          ? button("Download the record", () => downloadRecord(table.matchId, report.record))
          : error && button("Try again", () => setAttempt(attempt + 1))
      }
    >
      <p>This browser {status} the record of the match by itself.</p>
      <Problem text={error} />
      <ul class="checks">
        {report?.checks.map(({ name, ok, detail }) => (
          <li key={name}>
            <span
              class={ok ? "passed-check" : "failed-check"}
              role="img"
              aria-label={ok ? "Passed" : "Failed"}
            >
              {ok ? "✓" : "✗"}
            </span>
            <span class="grow">
              <strong>{name}</strong> <span class="fine">{detail}</span>
            </span>
          </li>
        ))}
      </ul>
      {report?.notes.map((note) => (
        <p key={note} class="fine">
          {note}
        </p>
      ))}
      <Share label="The replay's link" link={links.replay(table.matchId)} />
      {inviteOnly && !openToSpectators && (
        <p class="fine">
          This match is private, so the link works only for its players. To show it to somebody
          else, send them the record.
        </p>
      )}
    </Dialog>
  );
}
