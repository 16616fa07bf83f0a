import { type Match, type PlayedMatch, type Player, timestampFromDate } from "@kozyr/client";
import { useContext, useState } from "preact/hooks";
import { useSession } from "../../session";
import { useAction, useLoaded } from "../../ui/hooks";
import { Page, Pending, Problem } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { ratingText } from "../../ui/text";
import { links, when } from "../links";
import { PlatformAction, Tick } from "../parts/action";
import { DataTable } from "../parts/data-table";
import { LuckReport } from "../parts/luck-report";
import { matchColumns } from "../parts/match-columns";
import { PlayerReports } from "../parts/player-reports";
import { RatingCurves } from "../parts/rating-curve";
import { IsPlatform } from "../sign-in";

const DAY_MS = 86_400_000;

export function PlayerPage({ playerId }: { playerId: string }) {
  const { client } = useSession();
  const [round, setRound] = useState(0);
  const { value, error } = useLoaded(
    (signal) => client.players.getPlayer({ playerId }, { signal }),
    [round],
  );
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const request = { playerId, pageToken, pageSize: 100 };
    const page = await client.players.listHistory(request, { signal });
    return [page.matches, page.nextPageToken];
  }, "They have not finished a match.");
  const player = value?.player;
  if (error || !player) return <Pending error={error} />;
  return (
    <Page title={playerId}>
      <section class="panel summary">
        <div class="grow">
          {player.displayName && <p>Shown to others as “{player.displayName}”</p>}
          {player.suspended && (
            <p>
              The suspension{" "}
              {player.suspensionEndTime
                ? `ends at ${when(player.suspensionEndTime)} UTC`
                : "has no end"}
              . {player.suspensionReason && `Its reason is “${player.suspensionReason}”.`}
            </p>
          )}
          {player.stats.map(({ game, played, won, lost, rating }) => (
            <p key={game}>
              {game}: played {played}, won {won}, lost {lost}, rating {ratingText(rating)}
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
          }}
        />
        {footer}
      </section>
    </Page>
  );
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
