import { type Match, Status } from "@kozyr/client";
import { t } from "../language";
import { links } from "../routes";
import { type Session, useSession } from "../session";
import { useLoaded, useTicks } from "../ui/hooks";
import { Page } from "../ui/page";
import { usePaged } from "../ui/paged";
import { MatchRow } from "./match-row";

const REFRESH_MS = 5000;
const ON_HOME = 8;

export const KINDS = ["mine", "open", "live"] as const;
type Kind = (typeof KINDS)[number];

async function pageOf(
  { client, playerId }: Session,
  kind: Kind,
  page: { pageSize?: number; pageToken?: string },
  signal: AbortSignal,
): Promise<[Match[], string]> {
  const filters =
    kind === "mine"
      ? { statuses: [Status.WAITING, Status.PLAYING], playerIds: [playerId] }
      : { statuses: [Status.PLAYING] };
  const { matches, nextPageToken } = await (kind === "open"
    ? client.lobby.listOpenTables(page, { signal })
    : client.matches.listMatches({ ...page, ...filters }, { signal }));
  const isMine = ({ seats }: Match) => seats.some((seat) => seat.playerId === playerId);
  return [matches.filter((match) => kind === "mine" || !isMine(match)), nextPageToken];
}

function Rows({ kind, matches }: { kind: Kind; matches: Match[] }) {
  return (
    <ul class="list">
      {matches.map((match) => (
        <MatchRow
          key={match.matchId}
          match={match}
          verb={t.lists[kind].verb}
          link={links.match(match.matchId)}
        />
      ))}
    </ul>
  );
}

/** The start of a list, kept up to date. */
export function FirstMatches({ kind }: { kind: Kind }) {
  const session = useSession();
  const { value: [matches = [], more] = [] } = useLoaded(
    (signal) => pageOf(session, kind, { pageSize: ON_HOME }, signal),
    [useTicks(REFRESH_MS)],
  );
  if (matches.length === 0 && !more) return null;
  return (
    <section class="panel" aria-label={t.lists[kind].title}>
      <h2>{t.lists[kind].title}</h2>
      <Rows kind={kind} matches={matches} />
      {more && (
        <a class="button" href={links.list(kind)}>
          {t.lists.showAll}
        </a>
      )}
    </section>
  );
}

export function AllMatches({ kind }: { kind: Kind }) {
  const session = useSession();
  const { items, footer } = usePaged(
    (pageToken, signal) => pageOf(session, kind, { pageToken }, signal),
    t.lists.empty,
  );
  return (
    <Page title={t.lists[kind].title}>
      <section class="panel">
        <Rows kind={kind} matches={items} />
        {footer}
      </section>
    </Page>
  );
}
