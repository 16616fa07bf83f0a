import type { Match, Table } from "@kozyr/client";
import { links } from "../routes";
import { Dialog } from "../ui/dialog";
import { downloadRecord } from "../ui/download";
import { useLoaded } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Share } from "../ui/share";

/** Verifies a match that is over, here in the browser, and offers its record. */
export function Fairness({ table, match }: { table: Table; match: Match }) {
  const { value: report, error } = useLoaded((signal) => table.verify({ signal }), [table]);
  let verdict = error ? "not checked" : "checking…";
  if (report) verdict = report.verified ? "verified" : "FAILED";
  const claim = match.settings?.scripted ? "Scripted deal" : "Fair deal";
  const colour = report && (report.verified ? "passed-check" : "failed-check");
  return (
    <Dialog
      opener={
        <span class={colour}>
          {claim}: {verdict}
        </span>
      }
      title="Was the deal fair?"
    >
      <p>This browser has checked the record of the match by itself.</p>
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
      {report && (
        <button type="button" onClick={() => downloadRecord(table.matchId, report.record)}>
          Download the record
        </button>
      )}
    </Dialog>
  );
}
