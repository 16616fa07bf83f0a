import {
  type Entrant,
  Friend_State,
  Status as MatchStatus,
  Entrant_State as State,
  Tournament_Status as Status,
  type Tournament,
} from "@kozyr/client";
import { useState } from "preact/hooks";
import { withEntry } from "../device/embedding";
import { stakeUnder } from "../games";
import { t } from "../language";
import { nameOf, useNames } from "../names";
import { absolute, links } from "../routes";
import { sitAt, useSession } from "../session";
import { useAction, useLoaded, useTask } from "../ui/hooks";
import { Page, Pending, Problem } from "../ui/page";
import { Select } from "../ui/select";
import { Share } from "../ui/share";
import { factsOf, titleOf } from "./row";
import { Standings, useTournament } from "./standings";

const texts = t.tournaments;

export function TournamentPage({ tournamentId }: { tournamentId: string }) {
  const { news, error } = useTournament(tournamentId);
  useNames(news?.standings.flatMap(({ playerIds }) => playerIds) ?? []);
  const seating = useSeating(news?.own?.matchId);
  if (error || !news?.tournament) return <Pending error={error} />;
  const { tournament, own } = news;
  const { terms, status } = tournament;
  const isOver = status === Status.FINISHED || status === Status.CANCELLED;
  const stake = stakeUnder(terms);
  return (
    <Page title={titleOf(tournament)}>
      <section class="panel">
        {stake && <p class="stake">{stake}</p>}
        <p class="fine">{factsOf(tournament)}</p>
        {isOver && !!own?.place && <p role="status">{texts.yourPlace(own.place)}</p>}
        {!isOver && terms?.format.case && <p>{texts.about[terms.format.case]}</p>}
        {!isOver && <Entering tournament={tournament} own={own} />}
        <Problem text={seating} />
        {!isOver && <Share label={t.room.share} text={absolute(links.tournament(tournamentId))} />}
      </section>
      <Standings
        news={news}
        who={({ playerIds }) => t.list(playerIds.map((id) => nameOf(id)))}
        linkTo={(matchId, isOver) => (isOver ? links.replay : links.match)(matchId)}
      />
    </Page>
  );
}

/** A table waits only briefly for its players, so the page takes the seat for them. */
function useSeating(matchId: string | undefined): string | undefined {
  const { client, playerId } = useSession();
  return useTask(
    async (signal) => {
      if (!matchId) return;
      const { match } = await client.matches.getMatch({ matchId }, { signal });
      const isKept = match?.seats.some((seat) => seat.playerId === playerId && !seat.taken);
      if (match?.status !== MatchStatus.WAITING || !isKept) return;
      sitAt(await client.join(matchId, { signal }));
    },
    [matchId],
  );
}

function Entering({ tournament, own }: { tournament: Tournament; own?: Entrant }) {
  const { client, playerId } = useSession();
  const { tournamentId, status, terms, teamSize, creator } = tournament;
  const { run, error } = useAction();
  const { partnerIds, fields } = usePartners(own ? 0 : teamSize - 1);
  const join = (signal: AbortSignal) =>
    withEntry({ tournamentId }, signal, () =>
      client.tournaments.joinTournament({ tournamentId, partnerIds }, { signal }),
    );
  const button = (label: string, action: (signal: AbortSignal) => Promise<unknown>, style = "") => (
    <button key={label} type="button" class={style} onClick={() => run(action)}>
      {label}
    </button>
  );
  const isOpen = status !== Status.RUNNING || terms?.format.case === "arena";
  const isIn = [State.AWAITING_PARTNERS, State.SIGNED_UP, State.IN].some((is) => is === own?.state);
  const mayJoin = isOpen && (!own || own.state === State.WITHDRAWN);
  const owesCheckIn = status === Status.CHECK_IN && own?.state === State.SIGNED_UP;
  return (
    <>
      {own?.state === State.IN && !own.matchId && <p role="status">{texts.stay}</p>}
      {own?.state === State.SIGNED_UP && <p role="status">{texts.mustCheckIn}</p>}
      {own?.state === State.AWAITING_PARTNERS && <p role="status">{texts.partnersToo}</p>}
      {mayJoin && fields}
      <Problem text={error} />
      <div class="row">
        {mayJoin && !partnerIds.includes("") && button(texts.join, join, "primary")}
        {owesCheckIn && button(texts.checkIn, join, "primary")}
        {isIn && button(texts.leave, () => client.tournaments.leaveTournament({ tournamentId }))}
        {creator?.subject === playerId &&
          status !== Status.RUNNING &&
          button(texts.cancel, () => client.tournaments.cancelTournament({ tournamentId }))}
      </div>
    </>
  );
}

/** Partners are chosen among friends. One who has not been chosen yet is "". */
function usePartners(count: number) {
  const { client } = useSession();
  const [chosen, setChosen] = useState<string[]>([]);
  const { value } = useLoaded(
    async (signal) => (count > 0 ? client.friends.listFriends({}, { signal }) : undefined),
    [count],
  );
  const friends = (value?.friends ?? [])
    .filter(({ state }) => state === Friend_State.FRIEND)
    .map(({ playerId, displayName }): [string, string] => [
      playerId,
      nameOf(playerId, displayName),
    ]);
  const partnerIds = Array.from({ length: count }, (_, index) => chosen[index] ?? "");
  const fields = partnerIds.map((partnerId, index) => (
    <Select
      key={index}
      label={texts.partner}
      choices={[["", texts.chooseFriend], ...friends]}
      value={partnerId}
      onChange={(friendId) => setChosen(partnerIds.with(index, friendId))}
    />
  ));
  return { partnerIds, fields };
}
