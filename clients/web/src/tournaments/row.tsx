import { Tournament_Status as Status, type Tournament } from "@kozyr/client";
import { gameUnder, stakeUnder, variantsUnder } from "../games";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { useLoaded } from "../ui/hooks";
import { contained, timeText } from "../ui/text";

const ON_HOME = 3;
const texts = t.tournaments;

export function titleOf({ terms }: Tournament): string {
  return contained(terms?.name ?? "");
}

export function stageOf({ status, startTime, endTime, round }: Tournament): string {
  const [start, end] = [startTime, endTime].map((time) => (time ? timeText(time) : ""));
  if (status === Status.FINISHED) return texts.finished;
  if (status === Status.CANCELLED) return texts.cancelled;
  if (status === Status.CHECK_IN) return texts.checkInUntil(start ?? "");
  if (status !== Status.RUNNING) return texts.starts(start ?? "");
  return round ? texts.round(round) : texts.runsUntil(end ?? "");
}

export function factsOf(tournament: Tournament): string {
  const { terms, playerCount } = tournament;
  const facts = [
    stageOf(tournament),
    gameUnder(terms?.rules).title,
    terms?.format.case && texts.formats[terms.format.case],
    stakeUnder(terms),
    texts.players(playerCount),
    terms?.unrated ? t.common.unrated : t.common.rated,
    ...variantsUnder(terms?.rules),
  ];
  return facts.filter(Boolean).join(" · ");
}

export function TournamentRows({ tournaments }: { tournaments: Tournament[] }) {
  return (
    <ul class="list">
      {tournaments.map((tournament) => (
        <li key={tournament.tournamentId}>
          <span class="grow">
            <strong>{titleOf(tournament)}</strong>
            <span class="fine">{factsOf(tournament)}</span>
          </span>
          <a class="button" href={links.tournament(tournament.tournamentId)}>
            {texts.open}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Those that are under way or come next. */
export function FirstTournaments() {
  const { client } = useSession();
  const { value } = useLoaded(
    (signal) => client.tournaments.listTournaments({ pageSize: ON_HOME }, { signal }),
    [],
  );
  if (!value?.tournaments.length) return null;
  return (
    <section class="panel" aria-label={texts.title}>
      <h2>{texts.title}</h2>
      <TournamentRows tournaments={value.tournaments} />
    </section>
  );
}
