import { PlayingCard } from "../cards/card";
import type { Game } from "../games/game";
import { links } from "../routes";
import { sitAt, useSession } from "../session";
import { useTask } from "../ui/hooks";
import { Page, Pending } from "../ui/page";

const BOT_AFTER_SECONDS = 30;

/** The player is in the queue for as long as this is on the screen. */
export function QuickMatch({ game }: { game: Game }) {
  const { client } = useSession();
  const error = useTask(async (signal) => {
    const rules = { game: { case: game.name, value: {} } };
    const botsAfter = { seconds: BigInt(BOT_AFTER_SECONDS) };
    sitAt(await client.quickMatch({ rules, botsAfter }, { signal }), true);
  }, []);
  if (error) return <Pending error={error} />;
  return (
    <Page title={`A quick match of ${game.title}`}>
      <section class="panel searching">
        <div class="emblem">
          <PlayingCard />
          <PlayingCard />
          <PlayingCard />
        </div>
        <p role="status">Looking for an opponent…</p>
        <p class="fine">If nobody comes within {BOT_AFTER_SECONDS} seconds, a bot will sit down.</p>
        <a class="button" href={links.home}>
          Cancel
        </a>
      </section>
    </Page>
  );
}
