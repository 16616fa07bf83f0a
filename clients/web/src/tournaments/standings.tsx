import {
  type Entrant,
  Entrant_State as State,
  Tournament_Status as Status,
  type TournamentTable,
  type WatchTournamentResponse,
} from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language";
import { useSession } from "../session";
import { useTask } from "../ui/hooks";

const LEADERS = 100;
const texts = t.tournaments;
const STATES: Partial<Record<State, string>> = {
  [State.AWAITING_PARTNERS]: texts.states.awaitsPartners,
  [State.SIGNED_UP]: texts.states.signedUp,
  [State.IN]: texts.states.in,
  [State.WITHDRAWN]: texts.states.withdrawn,
  [State.OUT]: texts.states.out,
  [State.DISQUALIFIED]: texts.states.disqualified,
};

/** Follows a tournament, and gathers its bracket. The viewer is always among the standings. */
export function useTournament(tournamentId: string) {
  const { client } = useSession();
  const [news, setNews] = useState<WatchTournamentResponse>();
  const error = useTask(async (signal) => {
    const tables = new Map<number, TournamentTable>();
    const options = { signal, leaders: LEADERS, retryForMs: Number.POSITIVE_INFINITY };
    for await (const news of client.watchTournament(tournamentId, options)) {
      for (const table of news.tables) tables.set(table.number, table);
      const { own, standings } = news;
      if (own && !standings.some(({ number }) => number === own.number)) standings.push(own);
      setNews({ ...news, tables: [...tables.values()] });
    }
  }, []);
  return { news, error };
}

interface Props {
  news: WatchTournamentResponse;
  who(entrant: Entrant): ComponentChildren;
  linkTo(matchId: string, isOver: boolean): string;
}

export function Standings({ news: { tournament, standings, own, tables }, who, linkTo }: Props) {
  const isArena = tournament?.terms?.format.case === "arena";
  const isOver = Number(tournament?.status) >= Status.FINISHED;
  const rounds = [...new Set(tables.map(({ round }) => round))].sort((one, other) => other - one);
  const side = ({ entrant: number, place }: TournamentTable["sides"][0], advancing: number) => {
    const entrant = standings.find((each) => each.number === number);
    return (
      <span key={number} class={place > 0 && place <= advancing ? "side advances" : "side"}>
        {entrant ? who(entrant) : texts.entrant(number)}
        {place > 0 && ` (${t.outcome.place.toLowerCase()} ${place})`}
      </span>
    );
  };
  return (
    <>
      <section class="panel" aria-label={texts.standings}>
        <h2>{texts.standings}</h2>
        {standings.length === 0 ? (
          <p>{texts.nobody}</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th scope="col">{t.outcome.place}</th>
                <th scope="col">{t.outcome.player}</th>
                {isArena && <th scope="col">{texts.points}</th>}
                <th scope="col">{texts.state}</th>
              </tr>
            </thead>
            <tbody>
              {standings.map((entrant) => (
                <tr key={entrant.number} class={entrant.number === own?.number ? "mine" : ""}>
                  <td>{entrant.place || "–"}</td>
                  <td>{who(entrant)}</td>
                  {isArena && <td>{entrant.points}</td>}
                  <td>
                    {entrant.matchId ? (
                      <a class="button" href={linkTo(entrant.matchId, false)}>
                        {texts.states.atTable}
                      </a>
                    ) : (
                      !(isOver && entrant.state === State.IN) && STATES[entrant.state]
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </section>
      {rounds.map((round) => (
        <section key={round} class="panel" aria-label={texts.round(round)}>
          <h2>{texts.round(round)}</h2>
          <ul class="list">
            {tables
              .filter((table) => table.round === round)
              .map(({ number, matchId, sides, advancing, endTime }) => (
                <li key={number}>
                  <span class="grow">{sides.map((each) => side(each, advancing))}</span>
                  <a class="button" href={linkTo(matchId, !!endTime)}>
                    {endTime ? t.common.replay : t.lists.live.verb}
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}
