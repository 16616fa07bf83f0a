import {
  type Client,
  Counted_Rule,
  type Match,
  type PlayedMatch,
  type Player,
  timestampFromDate,
} from "@kozyr/client";
import { useContext, useState } from "preact/hooks";
import { useSession } from "../../session";
import { useAction, useLoaded } from "../../ui/hooks";
import { Page, Pending, Problem } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { contained, ratingText } from "../../ui/text";
import { links, when } from "../links";
import { PlatformAction, Tick } from "../parts/action";
import { DataTable } from "../parts/data-table";
import { Entries } from "../parts/entries";
import { LuckReport } from "../parts/luck-report";
import { matchColumns } from "../parts/match-columns";
import { PlayerReports } from "../parts/player-reports";
import { RatingCurves } from "../parts/rating-curve";
import { IsPlatform } from "../sign-in";

const DAY_MS = 86_400_000;

export function PlayerPage({ playerId }: { playerId: string }) {
  const { client } = useSession();
  const isPlatform = useContext(IsPlatform);
  const [round, setRound] = useState(0);
  const { value: player, error } = useLoaded((signal) => load(client, playerId, signal), [round]);
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const request = { playerId, pageToken, pageSize: 100 };
    const page = await client.players.listHistory(request, { signal });
    return [page.matches, page.nextPageToken];
  }, "They have not finished a match.");
  if (error || !player) return <Pending error={error} />;
  return (
    <Page title={contained(playerId)}>
      <section class="panel summary">
        <div class="grow">
          {player.displayName && <p>Shown to others as “{contained(player.displayName)}”</p>}
          {player.suspended && (
            <p>
              The suspension{" "}
              {player.suspensionEndTime
                ? `ends at ${when(player.suspensionEndTime)} UTC`
                : "has no end"}
              .{" "}
              {player.suspensionReason && `Its reason is “${contained(player.suspensionReason)}”.`}
            </p>
          )}
          {player.stats.map(({ game, played, won, lost, rating, rank }) => (
            <p key={game}>
              {game}: played {played}, won {won}, lost {lost}, rating {ratingText(rating)}
              {rank > 0 && `, rank ${rank}`}
            </p>
          ))}
          <a href={links.search(new URLSearchParams({ player: playerId }))}>All their matches</a>
        </div>
        {player.suspended && <span class="tag">Suspended</span>}
        <Suspension player={player} refresh={() => setRound(round + 1)} />
      </section>
      <section class="panel">
        <h2>Rating</h2>
        <RatingCurves played={items} />
      </section>
      <section class="panel">
        <h2>Luck</h2>
        <LuckReport playerIds={[playerId]} />
      </section>
      {isPlatform && (
        <section class="panel">
          <h2>Entries</h2>
          <Entries playerId={playerId} />
        </section>
      )}
      <section class="panel">
        <h2>Reports about them</h2>
        <PlayerReports about={playerId} />
      </section>
      <section class="panel">
        <h2>History</h2>
        <DataTable
          label="History"
          rows={items}
          columns={{
            ...matchColumns(({ match }: PlayedMatch) => match as Match),
            Rating: ({ ratingBefore, ratingAfter }) =>
              ratingAfter && `${ratingText(ratingBefore)} → ${ratingText(ratingAfter)}`,
            "How it counted": ({ counted }) =>
              counted &&
              [counted.won && "won", counted.lost && "lost", Counted_Rule[counted.rule]]
                .filter(Boolean)
                .join(", ")
                .toLowerCase()
                .replaceAll("_", " "),
          }}
        />
        {footer}
      </section>
    </Page>
  );
}

/** The server answers for any id, so a mistyped one would pass for a player who has never played. */
async function load(client: Client, playerId: string, signal: AbortSignal): Promise<Player> {
  const player = (await client.players.getPlayer({ playerId }, { signal })).player as Player;
  if (player.displayName || player.suspended || player.lifetime.length > 0) return player;
  const [{ matches }, { reports }, { tournaments }] = await Promise.all([
    client.matches.listMatches({ playerIds: [playerId], pageSize: 1 }, { signal }),
    client.players.listReports({ reportedPlayerId: playerId, pageSize: 1 }, { signal }),
    client.tournaments.listTournaments({ playerId, pageSize: 1 }, { signal }),
  ]);
  if ([matches, reports, tournaments].some(({ length }) => length > 0)) return player;
  throw new Error(`Nothing is known of a player with the id “${contained(playerId)}”`);
}

function Suspension({ player, refresh }: { player: Player; refresh(): void }) {
  const { players } = useSession().client;
  const { playerId } = player;
  const action = useAction();
  if (!useContext(IsPlatform)) return null;
  if (player.suspended) {
    const reinstate = () => action.run(() => players.reinstatePlayer({ playerId }).then(refresh));
    return (
      <>
        <button type="button" onClick={reinstate}>
          Reinstate
        </button>
        <Problem text={action.error} />
      </>
    );
  }
  const suspend = (reason: string, form: FormData) => {
    const days = Number(form.get("days"));
    const endTime = days ? timestampFromDate(new Date(Date.now() + days * DAY_MS)) : undefined;
    return players.suspendPlayer({ playerId, reason, endTime, eject: form.has("eject") });
  };
  return (
    <PlatformAction verb="Suspend" title="Suspend this player?" act={suspend} onDone={refresh}>
      <p>The player can read the reason.</p>
      <label>
        Days, or empty for no end
        <input name="days" type="number" min={1} max={3650} />
      </label>
      <Tick name="eject">Eject them from their matches under way</Tick>
    </PlatformAction>
  );
}
