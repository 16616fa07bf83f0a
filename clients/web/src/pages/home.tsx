import { Friend_State } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { PlayingCard } from "../cards/card";
import { GAMES } from "../games";
import type { BuiltInGame } from "../games/game";
import { t } from "../language";
import { RecoveryOffer } from "../people/recovery-offer";
import { Suspension } from "../people/suspension";
import { links } from "../routes";
import { useSession } from "../session";
import { FirstTournaments } from "../tournaments/row";
import { Help } from "../ui/help";
import { useAction, useLoaded } from "../ui/hooks";
import { useNameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { FirstMatches, KINDS } from "./lists";
import { Pools } from "./quick-match";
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
      <Company />
      <RecoveryOffer />
      <Pools />
      <FirstTournaments />
      {KINDS.map((kind) => (
        <FirstMatches key={kind} kind={kind} />
      ))}
    </Page>
  );
}

function Company() {
  const { client } = useSession();
  const { value } = useLoaded((signal) => client.friends.listFriends({}, { signal }), []);
  const asking = value?.friends.filter(({ state }) => state === Friend_State.REQUEST_RECEIVED);
  return (
    <div class="row">
      <a class="button" href={links.friends}>
        {t.friends.title}
        {!!asking?.length && <span class="tag">{t.friends.requests(asking.length)}</span>}
      </a>
      <a class="button" href={links.tournaments}>
        {t.tournaments.title}
      </a>
    </div>
  );
}

function GameCard({ game, onRefused }: { game: BuiltInGame; onRefused(): void }) {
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
      <p>{t[game.name].tagline}</p>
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
