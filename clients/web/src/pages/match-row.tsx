import { type Match, type PlayedMatch, Status } from "@kozyr/client";
import { gameOf, ratingOf, stakeOf, variants } from "../games";
import { t } from "../language";
import { useSeatNames } from "../names";
import { useSession } from "../session";
import { countingText, headline } from "../table/result";
import { timeText } from "../ui/text";

interface Props {
  match: Match;
  verb: string;
  link: string;
  played?: PlayedMatch;
}

export function MatchRow({ match, verb, link, played }: Props) {
  const { playerId } = useSession();
  const names = useSeatNames(match);
  const seat = match.seats.findIndex((seat) => seat.playerId === playerId);
  const free = match.seats.filter((seat) => !seat.taken).length;
  const facts = [
    match.result && headline(match, names, seat < 0 ? undefined : seat, played),
    match.endTime && timeText(match.endTime),
    match.held && t.lists.held,
    match.status === Status.WAITING && t.lists.toFill(free),
    stakeOf(match),
    played ? countingText(played) : ratingOf(match),
    ...variants(match),
  ];
  return (
    <li>
      <span class="grow">
        <strong>{gameOf(match).title}</strong> {t.list(names.filter(Boolean))}
        <span class="fine">{facts.filter(Boolean).join(" · ")}</span>
      </span>
      <a class="button" href={link}>
        {verb}
      </a>
    </li>
  );
}
