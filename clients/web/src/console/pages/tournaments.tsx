import {
  Entrant_State,
  Tournament_Status as Status,
  type WatchTournamentResponse,
} from "@kozyr/client";
import { useSession } from "../../session";
import { factsOf, titleOf } from "../../tournaments/row";
import { Standings, useTournament } from "../../tournaments/standings";
import { Page, Pending } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { links, PlayerLink } from "../links";
import { PlatformAction, Tick } from "../parts/action";
import { DataTable } from "../parts/data-table";

export function Tournaments() {
  return (
    <Page title="Tournaments">
      <List title="Not over" over={false} />
      <List title="Over" over />
    </Page>
  );
}

function List({ title, over }: { title: string; over: boolean }) {
  const { client } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.tournaments.listTournaments({ over, pageToken }, { signal });
    return [page.tournaments, page.nextPageToken];
  }, "There are none.");
  return (
    <section class="panel">
      <h2>{title}</h2>
      <DataTable
        label={title}
        rows={items}
        columns={{
          Name: (each) => <a href={links.tournament(each.tournamentId)}>{titleOf(each)}</a>,
          "Created by": ({ creator }) => creator?.subject,
          Terms: factsOf,
        }}
      />
      {footer}
    </section>
  );
}

export function TournamentPage({ tournamentId }: { tournamentId: string }) {
  const { news, error } = useTournament(tournamentId);
  if (error || !news?.tournament) return <Pending error={error} />;
  const { tournament } = news;
  const matches = new URLSearchParams({ public: `kozyr/tournament=${tournamentId}` });
  return (
    <Page title={titleOf(tournament)}>
      <section class="panel summary">
        <div class="grow">
          <p>{factsOf(tournament)}</p>
          <a href={links.search(matches)}>All its matches</a>
        </div>
        {tournament.status < Status.FINISHED && <Actions tournamentId={tournamentId} news={news} />}
      </section>
      <Standings
        news={news}
        who={({ playerIds }) => (
          <ul class="commas">
            {playerIds.map((id) => (
              <li key={id}>
                <PlayerLink id={id} />
              </li>
            ))}
          </ul>
        )}
        linkTo={links.match}
      />
    </Page>
  );
}

/** The page follows the tournament, so it shows by itself what these have done. */
function Actions({ tournamentId, news }: { tournamentId: string; news: WatchTournamentResponse }) {
  const { tournaments } = useSession().client;
  const playerIds = news.standings
    .filter(({ state }) => state !== Entrant_State.DISQUALIFIED)
    .flatMap(({ playerIds }) => playerIds);
  return (
    <>
      <PlatformAction
        verb="Disqualify"
        title="Disqualify a player?"
        noReason
        act={(_, form) =>
          tournaments.leaveTournament({
            tournamentId,
            playerId: `${form.get("player")}`.trim(),
            disqualify: true,
          })
        }
      >
        <p>They and their partners lose their place, and cannot come back.</p>
        <label>
          Player id
          <input name="player" required list="entrants" />
        </label>
        <datalist id="entrants">
          {playerIds.map((id) => (
            <option key={id} value={id} />
          ))}
        </datalist>
      </PlatformAction>
      <PlatformAction
        verb="Call off"
        title="Call the tournament off?"
        noReason
        act={(_, form) =>
          tournaments.cancelTournament({ tournamentId, stopSeries: form.has("series") })
        }
      >
        <p>It ends at once, without places, and its entries are released. This cannot be undone.</p>
        {news.tournament?.seriesId && <Tick name="series">Call off the later weeks too</Tick>}
      </PlatformAction>
    </>
  );
}
