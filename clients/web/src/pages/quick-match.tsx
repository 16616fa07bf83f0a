import { type Client, KozyrError, type Pool } from "@kozyr/client";
import { useContext, useState } from "preact/hooks";
import { PlayingCard } from "../cards/card";
import { withEntry } from "../device/embedding";
import { GAMES, gameUnder, rulesFor, stakeUnder, variantsUnder } from "../games";
import type { Game } from "../games/game";
import { InboxContext } from "../inbox";
import { t } from "../language";
import { Suspension } from "../people/suspension";
import { go, links } from "../routes";
import { sitAt, useSession } from "../session";
import { useLoaded, useTask } from "../ui/hooks";
import { useNotices } from "../ui/notices";
import { Page, Pending } from "../ui/page";
import { contained } from "../ui/text";

const BOT_AFTER_SECONDS = 30;

function aboutPool(pool: Pool): string {
  const { rules, seatCount } = pool;
  const game = rules ? [gameUnder(rules).title, ...variantsUnder(rules)] : [];
  return [stakeUnder(pool), ...game, seatCount && t.stakes.seats(seatCount)]
    .filter(Boolean)
    .join(" · ");
}

/** The tenant's own kinds of quick match. */
export function Pools() {
  const { pools = {}, reserveCreate, reserveJoin } = useSession().policy;
  const offered = Object.entries(pools).sort(([a], [b]) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  if (offered.length === 0 || reserveCreate || reserveJoin) return null;
  return (
    <section class="panel" aria-label={t.stakes.pools}>
      <h2>{t.stakes.pools}</h2>
      <ul class="list">
        {offered.map(([name, pool]) => (
          <li key={name}>
            <span class="grow">
              <strong>{contained(name)}</strong>
              <span class="fine">{aboutPool(pool)}</span>
            </span>
            <a class="button" href={links.pool(name)}>
              {t.stakes.choose}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A link alone must not put a stake on the table, so this shows the present terms and waits. */
export function PoolPage({ encodedName }: { encodedName: string }) {
  const { client } = useSession();
  const name = decodeURIComponent(encodedName);
  const [game, setGame] = useState<Game>();
  const { value, error } = useLoaded((signal) => client.lobby.getTenantPolicy({}, { signal }), []);
  const pool = Object.entries(value?.policy?.pools ?? {}).find(([each]) => each === name)?.[1];
  if (!pool) return <Pending error={value ? t.stakes.noPool : error} />;
  if (game) return <QuickMatch game={game} pool={{ ...pool, name }} />;
  return (
    <Page title={contained(name)}>
      <section class="panel">
        <p>{aboutPool(pool)}</p>
        <div class="row">
          {(pool.rules ? [gameUnder(pool.rules)] : GAMES).map((game) => (
            <button key={game.name} type="button" class="primary" onClick={() => setGame(game)}>
              {t.stakes.play(game.title)}
            </button>
          ))}
        </div>
      </section>
    </Page>
  );
}

/** The player is in the queue for as long as this is on the screen. */
export function QuickMatch({ game, pool }: { game: Game; pool?: Pool & { name: string } }) {
  const { client } = useSession();
  const hasBots = !pool?.forbidBots && !(pool?.entryRequired && !pool.botLevel);
  const { connected } = useContext(InboxContext);
  const awaitsEntry = useNotices().includes(t.stakes.awaited);
  const [search, setSearch] = useState(0);
  const error = useTask(
    async (signal) => {
      const rules = pool?.rules ?? rulesFor(game);
      const botsAfter = hasBots ? { seconds: BigInt(BOT_AFTER_SECONDS) } : undefined;
      const place = { pool: pool?.name ?? "" };
      const requestId = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const options = { signal, retryForMs: Number.POSITIVE_INFINITY };
      try {
        const sit = () => client.quickMatch({ requestId, rules, botsAfter, ...place }, options);
        sitAt(await withEntry(place, signal, sit), true);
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
        {!awaitsEntry && (
          <p role="status">{connected ? t.quickMatch.looking : t.quickMatch.paused}</p>
        )}
        {pool && <p>{aboutPool(pool)}</p>}
        <p class="fine">
          {hasBots ? t.quickMatch.terms(BOT_AFTER_SECONDS) : t.newTable.willBeRated}
        </p>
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
