import { type PlayedMatch, Counted_Rule as Rule } from "@kozyr/client";
import { gameNamed } from "../games";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { useLoaded } from "../ui/hooks";
import { Page } from "../ui/page";
import { usePaged } from "../ui/paged";
import { ratingText } from "../ui/text";
import { MatchRow } from "./match-row";

const UNCOUNTED: Partial<Record<Rule, string>> = {
  [Rule.VOIDED]: t.history.uncounted.voided,
  [Rule.SCRIPTED]: t.history.uncounted.scripted,
  [Rule.ABORTED]: t.history.uncounted.aborted,
};

export function History() {
  const { client } = useSession();
  const { value } = useLoaded((signal) => client.players.getPlayer({}, { signal }), []);
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.players.listHistory({ pageToken }, { signal });
    return [page.matches, page.nextPageToken];
  }, t.history.empty);
  return (
    <Page title={t.history.title}>
      {value?.player?.stats.map(({ game, played, won, lost, rated, rating }) => (
        <p key={game}>
          <strong>{gameNamed(game)?.title ?? game}:</strong> {t.history.totals(played, won, lost)}
          {rated > 0 && `, ${t.history.rating(ratingText(rating))}`}
        </p>
      ))}
      <section class="panel">
        <ul class="list">
          {items.map(
            ({ match, ...ratings }) =>
              match && (
                <MatchRow
                  key={match.matchId}
                  match={match}
                  verb={t.common.replay}
                  link={links.replay(match.matchId)}
                  note={noteOn(ratings)}
                />
              ),
          )}
        </ul>
        {footer}
      </section>
    </Page>
  );
}

function noteOn({ ratingBefore, ratingAfter, counted }: PlayedMatch): string | undefined {
  if (ratingAfter) return t.history.change(ratingText(ratingBefore), ratingText(ratingAfter));
  return counted && UNCOUNTED[counted.rule];
}
