import { Emote, type Report, type Signal } from "@kozyr/client";
import { useState } from "preact/hooks";
import { useSession } from "../../session";
import { useLoaded } from "../../ui/hooks";
import { Problem } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { contained } from "../../ui/text";
import { links, MatchLink, PlayerLink, when } from "../links";
import { DataTable } from "./data-table";

/** What players have reported: about one player, or about anybody. */
export function PlayerReports({ about }: { about?: string }) {
  const { client } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const request = { reportedPlayerId: about, pageToken };
    const page = await client.players.listReports(request, { signal });
    return [page.reports, page.nextPageToken];
  }, "There are no reports.");
  return (
    <>
      <DataTable
        label="Reports"
        rows={items}
        columns={{
          "Made (UTC)": ({ createTime }) => when(createTime),
          By: ({ playerId }) => <PlayerLink id={playerId} />,
          About: ({ reportedPlayerId }) => <PlayerLink id={reportedPlayerId} />,
          "Their name then": ({ reportedDisplayName }) => contained(reportedDisplayName),
          Match: ({ matchId }) => matchId && <MatchLink id={matchId} />,
          Pair: ({ playerId, reportedPlayerId }) => (
            <a href={links.pair(playerId, reportedPlayerId)}>Compare</a>
          ),
          Text: (report) => <Text {...report} />,
        }}
      />
      {footer}
    </>
  );
}

function Text({ reportId, text, matchId }: Report) {
  const [open, setOpen] = useState(false);
  return (
    <div class="prose">
      {contained(text)}
      {matchId && (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>What was said at the table</summary>
          {open && <Said reportId={reportId} />}
        </details>
      )}
    </div>
  );
}

function Said({ reportId }: { reportId: string }) {
  const { client } = useSession();
  const { value, error } = useLoaded(
    (signal) => client.players.getReport({ reportId }, { signal }),
    [reportId],
  );
  if (!value) return <Problem text={error} />;
  if (value.signals.length === 0) return <p>Nothing.</p>;
  return (
    <ul>
      {value.signals.map((signal, index) => (
        <li key={index}>
          <PlayerLink id={signal.playerId} />: {contained(contentOf(signal))}
        </li>
      ))}
    </ul>
  );
}

function contentOf({ content }: Signal): string {
  return content.case === "emote" ? `(${Emote[content.value]?.toLowerCase()})` : `${content.value}`;
}
