import { GAMES } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { nameOf } from "../names";
import { links } from "../routes";
import { useSession } from "../session";
import { useLoaded } from "../ui/hooks";
import { Page } from "../ui/page";
import { usePaged } from "../ui/paged";
import { ratingText } from "../ui/text";

const { rank, player, rating, played, won } = t.leaderboard.columns;

const VIEWS = Object.entries(t.leaderboard.views);

/** `view` is "near", "friends", or else the top. */
export function Leaderboard({ game, view }: { game: Game; view: string }) {
  const { client } = useSession();
  const { value } = useLoaded((signal) => client.players.getPlayer({}, { signal }), []);
  const own = value?.player?.stats.find((stats) => stats.game === game.name);
  const tab = (label: string, link: string, isCurrent: boolean) => (
    <a key={label} class="button" href={link} aria-current={isCurrent}>
      {label}
    </a>
  );
  return (
    <Page title={t.navigation.leaderboard}>
      <div class="row">
        {(game.isPlain ? [...GAMES, game] : GAMES).map(({ name, title }) =>
          tab(title, links.leaderboard(name, view), name === game.name),
        )}
      </div>
      <div class="row">
        {VIEWS.map(([name, label]) =>
          tab(label, links.leaderboard(game.name, name), name === (view || "top")),
        )}
      </div>
      {value && (
        <p role="status">
          {own?.rank
            ? t.leaderboard.yours(own.rank, ratingText(own.rating))
            : t.leaderboard.unranked}
        </p>
      )}
      <Lines key={view} game={game} view={view} />
    </Page>
  );
}

function Lines({ game, view }: { game: Game; view: string }) {
  const { client, playerId: me } = useSession();
  const { items, footer } = usePaged(
    async (pageToken, signal) => {
      const whose = {
        aroundPlayerId: view === "near" ? me : "",
        friendsOfPlayerId: view === "friends" ? me : "",
      };
      const request = { game: game.name, pageToken, ratedOnly: true, ...whose };
      const page = await client.players.listLeaderboard(request, { signal });
      return [page.entries, page.nextPageToken];
    },
    view === "near" ? "" : t.leaderboard.empty,
  );
  return (
    <section class="panel">
      {items.length > 0 && (
        <table>
          <thead>
            <tr>
              {[rank, player, rating, played, won].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {items.map(({ rank, playerId, displayName, stats }) => (
              <tr key={rank} class={playerId === me ? "mine" : ""}>
                <td>{rank}</td>
                <td>
                  <bdi>{nameOf(playerId, displayName)}</bdi>
                </td>
                <td>{ratingText(stats?.rating)}</td>
                <td>{stats?.played}</td>
                <td>{stats?.won}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {footer}
      <p class="fine">{t.leaderboard.note}</p>
    </section>
  );
}
