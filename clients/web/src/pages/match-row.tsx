import { type Match, Status } from "@kozyr/client";
import { canShow, gameOf, ratingOf, variants } from "../games";
import { t } from "../language";
import { useSeatNames } from "../names";
import { useSession } from "../session";
import { headline } from "../table/outcome";
import { timeText } from "../ui/text";

interface Props {
  match: Match;
  verb: string;
  link: string;
  note?: string;
}

export function MatchRow({ match, verb, link, note }: Props) {
  const { playerId } = useSession();
  const names = useSeatNames(match);
  if (!canShow(match)) return null;
  const seat = match.seats.findIndex((seat) => seat.playerId === playerId);
  const free = match.seats.filter((seat) => !seat.taken).length;
  const facts = [
    match.result && headline(match, names, seat < 0 ? undefined : seat),
    match.endTime && timeText(match.endTime),
    match.held && t.lists.held,
    match.status === Status.WAITING && t.lists.toFill(free),
    note ?? (match.voided ? t.lists.voided : ratingOf(match)),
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
