import { gameNamed } from "../games";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { useLoaded } from "../ui/hooks";
import { Page } from "../ui/page";
import { usePaged } from "../ui/paged";
import { ratingText } from "../ui/text";
import { FirstMatches } from "./lists";
import { MatchRow } from "./match-row";

export function History() {
  const { client } = useSession();
  const { value } = useLoaded((signal) => client.players.getPlayer({}, { signal }), []);
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.players.listHistory({ pageToken }, { signal });
    return [page.matches, page.nextPageToken];
  }, t.history.empty);
  return (
    <Page title={t.history.title}>
      {value?.player?.stats.map(({ game, played, won, lost, rated, rating, rank }) => (
        <p key={game}>
          <strong>{gameNamed(game).title}:</strong> {t.history.totals(played, won, lost)}
          {rated > 0 && `, ${t.history.rating(ratingText(rating))}`}
          {rank > 0 && `, ${t.history.rank(rank)}`}
        </p>
      ))}
      <FirstMatches kind="mine" />
      <section class="panel">
        <ul class="list">
          {items.map(
            (played) =>
              played.match && (
                <MatchRow
                  key={played.match.matchId}
                  match={played.match}
                  verb={t.common.replay}
                  link={links.replay(played.match.matchId)}
                  played={played}
                />
              ),
          )}
        </ul>
        {footer}
      </section>
    </Page>
  );
}
