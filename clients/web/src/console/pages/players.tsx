import { useSession } from "../../session";
import { Page } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { contained } from "../../ui/text";
import { links, PlayerLink } from "../links";

export function Players({ name }: { name: string }) {
  const { client } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.players.findPlayers({ name, pageToken }, { signal });
    return [page.players, page.nextPageToken];
  }, "No player has such a name.");
  return (
    <Page title={`Players with “${contained(name)}” in their name`}>
      <section class="panel">
        <ul class="list" aria-label="Players">
          {items.map(({ playerId }) => (
            <li key={playerId}>
              <PlayerLink id={playerId} />
            </li>
          ))}
        </ul>
        {footer}
        <p>
          <a href={links.player(name)}>Look for a player whose id this is</a>
        </p>
      </section>
    </Page>
  );
}
