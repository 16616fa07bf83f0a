import { type Client, KozyrError } from "@kozyr/client";
import { useContext, useState } from "preact/hooks";
import { PlayingCard } from "../cards/card";
import type { Game } from "../games/game";
import { InboxContext } from "../inbox";
import { t } from "../language";
import { Suspension } from "../people/suspension";
import { go, links } from "../routes";
import { sitAt, useSession } from "../session";
import { useTask } from "../ui/hooks";
import { Page, Pending } from "../ui/page";

const BOT_AFTER_SECONDS = 30;

/** The player is in the queue for as long as this is on the screen. */
export function QuickMatch({ game }: { game: Game }) {
  const { client } = useSession();
  const { connected } = useContext(InboxContext);
  const [search, setSearch] = useState(0);
  const error = useTask(
    async (signal) => {
      const rules = { game: { case: game.name, value: {} } };
      const botsAfter = { seconds: BigInt(BOT_AFTER_SECONDS) };
      const requestId = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const options = { signal, retryForMs: Number.POSITIVE_INFINITY };
      try {
        sitAt(await client.quickMatch({ requestId, rules, botsAfter }, options), true);
      } catch (error) {
        if (signal.aborted) await giveUp(client, requestId);
        // The opponent has declined before this player could sit down.
        if (!(error instanceof KozyrError && error.reason === "MATCH_OVER")) throw error;
        setSearch(search + 1);
      }
    },
    [search],
  );
  if (error) {
    return (
      <Pending error={error}>
        <Suspension />
      </Pending>
    );
  }
  return (
    <Page title={t.quickMatch.title(game.title)}>
      <section class="panel searching">
        <div class="emblem">
          <PlayingCard />
          <PlayingCard />
          <PlayingCard />
        </div>
        <p role="status">{connected ? t.quickMatch.looking : t.quickMatch.paused}</p>
        <p class="fine">{t.quickMatch.terms(BOT_AFTER_SECONDS)}</p>
        <a class="button" href={links.home}>
          {t.common.cancel}
        </a>
      </section>
    </Page>
  );
}

/** The player may have been paired just now. If that match has even begun, they belong at it. */
async function giveUp(client: Client, quickMatchRequestId: string): Promise<void> {
  const { match } = await client.lobby.cancelQuickMatch({ quickMatchRequestId });
  if (!match) return;
  try {
    await client.matches.leaveMatch({ matchId: match.matchId });
  } catch (error) {
    if (!(error instanceof KozyrError && error.reason === "MATCH_STARTED")) throw error;
    go(links.match(match.matchId));
  }
}
