import { type Match, Status } from "@kozyr/client";
import { PlayingCard } from "../cards/card";
import { GAMES } from "../games";
import type { Game } from "../games/game";
import { links } from "../routes";
import { useSession } from "../session";
import { Help } from "../ui/help";
import { useAction, useLoaded, useTicks } from "../ui/hooks";
import { NameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { MatchRow } from "./match-row";
import { AGAINST_A_BOT, openTable, WITH_A_FRIEND } from "./setup";

const REFRESH_MS = 5000;
const MOST_LISTED = 8;

export function Home() {
  return (
    <Page title="">
      <div class="welcome">
        <h1>Pull up a chair</h1>
        <NameForm />
      </div>
      <div class="games">
        {GAMES.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </div>
      <Tables />
    </Page>
  );
}

function GameCard({ game }: { game: Game }) {
  const session = useSession();
  const { run, error } = useAction();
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
        <button
          type="button"
          class="primary"
          onClick={() => run(() => openTable(session, game, AGAINST_A_BOT))}
        >
          Play a bot
        </button>
        <button type="button" onClick={() => run(() => openTable(session, game, WITH_A_FRIEND))}>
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
      <Problem text={error} />
    </section>
  );
}

function Tables() {
  const { client, playerId } = useSession();
  const ticks = useTicks(REFRESH_MS);
  const { value, error } = useLoaded(
    async (signal) => {
      const list = async (statuses: Status[], playerIds: string[] = []) =>
        (
          await client.matches.listMatches(
            { statuses, playerIds, pageSize: MOST_LISTED },
            { signal },
          )
        ).matches;
      const [mine, open, live] = await Promise.all([
        list([Status.WAITING, Status.PLAYING], [playerId]),
        client.lobby.listOpenTables({ pageSize: MOST_LISTED }, { signal }),
        list([Status.PLAYING]),
      ]);
      const foreign = ({ seats }: Match) => seats.every((seat) => seat.playerId !== playerId);
      return { mine, open: open.matches.filter(foreign), live: live.filter(foreign) };
    },
    [ticks],
  );
  const section = (title: string, verb: string, matches: Match[] = []) =>
    matches.length > 0 && (
      <section class="panel" aria-label={title}>
        <h2>{title}</h2>
        <ul class="list">
          {matches.map((match) => (
            <MatchRow
              key={match.matchId}
              match={match}
              verb={verb}
              link={links.match(match.matchId)}
            />
          ))}
        </ul>
      </section>
    );
  return (
    <>
      <Problem text={error} />
      {section("Your matches", "Return", value?.mine)}
      {section("Open tables", "Join", value?.open)}
      {section("Being played now", "Watch", value?.live)}
    </>
  );
}
