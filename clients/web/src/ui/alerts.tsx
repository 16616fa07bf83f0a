import { type InboxItem, InboxItem_Kind as Kind, Status } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { gameOf, termsOf } from "../games";
import { InboxContext, useNewsElsewhere } from "../inbox";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { useAction } from "./hooks";
import { dismiss, useNotices } from "./notices";

const MOST_SHOWN = 3;
const NEWS: Partial<Record<Kind, (game: string) => string>> = {
  [Kind.YOUR_TURN]: t.alerts.yourTurn,
  [Kind.PLAYING]: t.alerts.playing,
  [Kind.INVITATION]: t.alerts.invitation,
  [Kind.REMATCH_OFFER]: t.alerts.rematch,
};

/** What the player has to know wherever they are. At a table there is room only for what is urgent. */
export function Alerts({ atTable, children }: { atTable?: boolean; children?: ComponentChildren }) {
  const { connected, error } = useContext(InboxContext);
  const isUrgent = ({ kind, tournamentId }: InboxItem) =>
    kind === Kind.YOUR_TURN || (kind === Kind.INVITATION && !!tournamentId);
  const elsewhere = useNewsElsewhere().filter((item) => !atTable || isUrgent(item));
  const notices = useNotices();
  return (
    <aside class="alerts">
      {(error || !connected) && (
        <p class="offline" role="alert">
          {error ?? t.alerts.offline}
          {error && (
            <button type="button" onClick={() => location.reload()}>
              {t.common.tryAgain}
            </button>
          )}
        </p>
      )}
      {children}
      {notices.map((notice) => (
        <p key={notice} role="status">
          {notice}
          <button type="button" class="quiet" onClick={() => dismiss(notice)}>
            {t.common.close}
          </button>
        </p>
      ))}
      {elsewhere.slice(0, atTable ? 1 : MOST_SHOWN).map((item) => (
        <Alert key={item.match?.matchId} {...item} />
      ))}
    </aside>
  );
}

function Alert({ kind, match, tournamentId }: InboxItem) {
  const { client, policy } = useSession();
  const { run, error } = useAction();
  if (!match) return null;
  const { matchId } = match;
  const isOffer = kind < Kind.SEATED;
  const wantsSeed = kind === Kind.YOUR_TURN && match.status === Status.WAITING;
  let news = wantsSeed ? t.alerts.seed : NEWS[kind];
  if (isOffer && tournamentId) news = t.alerts.tournament;
  return (
    <p role="status">
      {error ?? news?.(gameOf(match).title)} {isOffer && `${termsOf(match)}.`}
      <a href={links.match(matchId)}>{t.common.toTable}</a>
      {isOffer && !policy.reserveLeave && (
        <button
          type="button"
          class="quiet"
          onClick={() => run(() => client.matches.leaveMatch({ matchId }))}
        >
          {t.common.decline}
        </button>
      )}
    </p>
  );
}
