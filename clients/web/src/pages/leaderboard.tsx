import { GAMES } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { nameOf } from "../names";
import { links } from "../routes";
import { useSession } from "../session";
import { Page } from "../ui/page";
import { usePaged } from "../ui/paged";
import { ratingText } from "../ui/text";

const { rank, player, rating, played, won } = t.leaderboard.columns;

export function Leaderboard({ game }: { game: Game }) {
  const { client, playerId: me } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.players.listLeaderboard(
      { game: game.name, pageToken, ratedOnly: true },
      { signal },
    );
    return [page.entries, page.nextPageToken];
  }, t.leaderboard.empty);
  return (
    <Page title={t.navigation.leaderboard}>
      <div class="row">
        {GAMES.map(({ name, title }) => (
          <a
            key={name}
            class="button"
            href={links.leaderboard(name)}
            aria-current={name === game.name}
          >
            {title}
          </a>
        ))}
      </div>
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
    </Page>
  );
}
