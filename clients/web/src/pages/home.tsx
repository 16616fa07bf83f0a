import { PlayingCard } from "../cards/card";
import { GAMES } from "../games";
import type { Game } from "../games/game";
import { links } from "../routes";
import { useSession } from "../session";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { useNameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { FirstMatches } from "./lists";
import { AGAINST_A_BOT, openTable, type Setup, WITH_A_FRIEND } from "./setup";

export function Home() {
  return (
    <Page title="">
      <div class="welcome">
        <h1>Pull up a chair</h1>
        {useNameForm().form}
      </div>
      <div class="games">
        {GAMES.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </div>
      <FirstMatches />
    </Page>
  );
}

function GameCard({ game }: { game: Game }) {
  const session = useSession();
  const { run, error, busy } = useAction();
  const open = (setup: Setup) => run((signal) => openTable(session, game, setup, signal));
  return (
    <section class="game" aria-label={game.title}>
      <div class="emblem" aria-hidden="true">
        {game.emblem.map((card) => (
          <PlayingCard key={card} card={card} />
        ))}
      </div>
      <h2>{game.title}</h2>
      <p>{game.tagline}</p>
      <div class="ways">
        <button type="button" class="primary" onClick={() => open(AGAINST_A_BOT)}>
          Play a bot
        </button>
        <button type="button" onClick={() => open(WITH_A_FRIEND)}>
          Invite a friend
        </button>
        <a class="button" href={links.quickMatch(game.name)}>
          Quick match
        </a>
        <a class="button quiet" href={links.newTable(game.name)}>
          Choose options
        </a>
        <Help game={game} />
      </div>
      {busy && <p role="status">Opening a table…</p>}
      <Problem text={error} />
    </section>
  );
}
