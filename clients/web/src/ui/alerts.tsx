import { type InboxItem, InboxItem_Kind as Kind, type Match } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { canShow, gameOf } from "../games";
import { InboxContext } from "../inbox";
import { links, useRoute } from "../routes";
import { useSession } from "../session";
import { useAction } from "./hooks";

const MOST_SHOWN = 3;
const NEWS: Partial<Record<Kind, (game: string) => string>> = {
  [Kind.YOUR_TURN]: (game) => `It is your turn at ${game}.`,
  [Kind.PLAYING]: (game) => `Your match of ${game} is under way.`,
  [Kind.INVITATION]: (game) => `A seat at ${game} is kept for you.`,
  [Kind.REMATCH_OFFER]: (game) => `You are offered a rematch at ${game}.`,
};

/** What the player has to know wherever they are. At a table there is room only for what is urgent. */
export function Alerts({ atTable, children }: { atTable?: boolean; children?: ComponentChildren }) {
  const { items, connected } = useContext(InboxContext);
  const [page, here] = useRoute();
  const elsewhere = items
    .filter(
      ({ match, rematchOf }) =>
        match && canShow(match) && !(here && [match.matchId, rematchOf].includes(here)),
    )
    .filter(({ kind, match }) => kind in NEWS && !isOwnDoing(kind, match as Match, page))
    .filter(({ kind }) => !atTable || kind === Kind.YOUR_TURN)
    .sort((one, other) => other.kind - one.kind);
  return (
    <div class="alerts">
      {!connected && (
        <p class="offline" role="alert">
          The connection is lost. Reconnecting…
        </p>
      )}
      {children}
      {elsewhere.slice(0, atTable ? 1 : MOST_SHOWN).map((item) => (
        <Alert key={item.match?.matchId} {...item} />
      ))}
    </div>
  );
}

/** A seat is kept for a moment before the page takes it, and bots hold nobody up. */
function isOwnDoing(kind: Kind, { seats }: Match, page?: string): boolean {
  const people = seats.filter(({ playerId, bot }) => playerId && !bot).length;
  return people < 2 || (kind === Kind.INVITATION && page === "quick");
}

function Alert({ kind, match }: InboxItem) {
  const { client } = useSession();
  const { run, error } = useAction();
  if (!match) return null;
  const { matchId } = match;
  return (
    <p role="status">
      {error ?? NEWS[kind]?.(gameOf(match).title)}
      <a href={links.match(matchId)}>Go to the table</a>
      {kind < Kind.SEATED && (
        <button
          type="button"
          class="quiet"
          onClick={() => run(() => client.matches.leaveMatch({ matchId }))}
        >
          Decline
        </button>
      )}
    </p>
  );
}
