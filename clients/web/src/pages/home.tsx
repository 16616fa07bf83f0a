import { useEffect, useState } from "preact/hooks";
import { PlayingCard } from "../cards/card";
import { GAMES } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { Suspension } from "../people/suspension";
import { links } from "../routes";
import { useSession } from "../session";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { useNameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { FirstMatches } from "./lists";
import { AGAINST_A_BOT, openTable, type Setup, WITH_A_FRIEND } from "./setup";

export function Home() {
  const { reserveCreate } = useSession().policy;
  const [refusals, setRefusals] = useState(0);
  return (
    <Page title="">
      <div class="welcome">
        <h1>{t.home.welcome}</h1>
        {useNameForm().form}
      </div>
      <Suspension refusals={refusals} />
      <div class="games">
        {GAMES.map((game) => (
          <GameCard key={game.name} game={game} onRefused={() => setRefusals(refusals + 1)} />
        ))}
      </div>
      {!reserveCreate && <p class="fine">{t.home.whatIsRated}</p>}
      <FirstMatches />
    </Page>
  );
}

function GameCard({ game, onRefused }: { game: Game; onRefused(): void }) {
  const session = useSession();
  const { run, error, busy } = useAction();
  useEffect(() => {
    if (error) onRefused();
  }, [error]);
  const mayHost = !session.policy.reserveCreate && !session.policy.reserveJoin;
  const open = (setup: Setup) => run((signal) => openTable(session, game, setup, signal));
  return (
    <section class="game" aria-label={game.title}>
      <div class="emblem" aria-hidden="true">
        {game.emblem.map((card) => (
          <PlayingCard key={card} card={card} />
        ))}
      </div>
      <h2>{game.title}</h2>
      <p>{game.texts.tagline}</p>
      <div class="ways">
        {mayHost && (
          <>
            <button type="button" class="primary" onClick={() => open(AGAINST_A_BOT)}>
              {t.home.playBot}
            </button>
            <button type="button" onClick={() => open(WITH_A_FRIEND)}>
              {t.home.invite}
            </button>
            <a class="button" href={links.quickMatch(game.name)}>
              {t.home.quickMatch}
            </a>
            <a class="button" href={links.newTable(game.name)}>
              {t.home.options}
            </a>
          </>
        )}
        <a class="button" href={links.lesson(game.name)}>
          {t.home.learn}
        </a>
        <Help game={game} />
      </div>
      {busy && <p role="status">{t.home.opening}</p>}
      <Problem text={error} />
    </section>
  );
}
