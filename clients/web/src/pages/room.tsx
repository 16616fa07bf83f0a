import { type Match, Status } from "@kozyr/client";
import { useEffect } from "preact/hooks";
import { forgetSeed, keepSeed } from "../evidence";
import { gameOf, rulesOf, variants } from "../games";
import { useSeatNames } from "../names";
import { go, links } from "../routes";
import { useSession } from "../session";
import { Outcome } from "../table/outcome";
import { Avatar } from "../ui/avatar";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { useNameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { Share } from "../ui/share";

interface Props {
  match: Match;
  inviteCode?: string;
  refresh(): void;
}

/** A match before its start: who has come, and how to bring the others. */
export function Room({ match, inviteCode, refresh }: Props) {
  const { client, playerId } = useSession();
  const { matchId, seats, settings } = match;
  const game = gameOf(match);
  const names = useSeatNames(match);
  const { run, error } = useAction();
  const host = settings?.hostId === playerId;
  const seated = seats.some((seat) => seat.taken && seat.playerId === playerId);
  const taken = seats.filter((seat) => seat.taken).length;
  const clock = settings?.clock?.moveTime?.seconds;
  const isKept = seats.some((seat) => !seat.taken && seat.playerId === playerId);
  const name = useNameForm();
  useEffect(() => {
    // People copy the address as often as the link.
    if (match.inviteCode && match.status === Status.WAITING) {
      history.replaceState(null, "", links.invite(match));
    }
  }, [match.inviteCode]);

  if (match.status !== Status.WAITING) {
    return (
      <Page title={game.title}>
        {match.result ? (
          <Outcome match={match} names={names}>
            <div class="row">
              <a class="button primary" href={links.quickMatch(game.name)}>
                Quick match
              </a>
              <a class="button" href={links.home}>
                All games
              </a>
            </div>
          </Outcome>
        ) : (
          <Problem text="This match has begun without you." />
        )}
      </Page>
    );
  }
  const button = (label: string, action: () => Promise<unknown>, style = "") => (
    <button type="button" class={style} onClick={() => run(action)}>
      {label}
    </button>
  );
  const home = () => go(links.home);
  const sit = async () => {
    await name.store();
    keepSeed(await client.join(matchId, { inviteCode }));
    refresh();
  };
  const leave = async () => {
    await client.matches.leaveMatch({ matchId });
    forgetSeed(client.table(matchId));
    home();
  };
  return (
    <Page title={`A table of ${game.title}`}>
      <section class="panel">
        <p class="fine">
          {[rating(match), clock ? `${clock} seconds a move` : "No clock", ...variants(match)].join(
            " · ",
          )}
        </p>
        <ol class="list" aria-label="Seats">
          {seats.map((sitter, seat) => (
            <li key={seat} class={sitter.taken ? "" : "vacant"}>
              <Avatar name={names[seat] ?? ""} bot={!!sitter.bot} hue={seat} />
              <span class="grow">
                <bdi>{names[seat] || "Open seat"}</bdi>
                {sitter.playerId === playerId && " (you)"}
                {sitter.playerId && !sitter.taken && ": not here yet"}
              </span>
              {host &&
                !sitter.playerId &&
                button("Add a bot", () => client.matches.addBot({ matchId, seat }))}
              {host &&
                sitter.playerId &&
                sitter.playerId !== playerId &&
                button(
                  "Remove",
                  () => client.matches.removePlayer({ matchId, playerId: sitter.playerId }),
                  "quiet",
                )}
            </li>
          ))}
        </ol>
        {(seated || host) && seats.some((seat) => !seat.playerId) && (
          <Share label="Send this link to a friend" link={links.invite(match)} />
        )}
        {seated && <p role="status">The cards are dealt as soon as every seat is taken.</p>}
        {!seated && name.form}
        <Problem text={error === name.error ? undefined : error} />
        <div class="row">
          {!seated && button("Take a seat", sit, "primary")}
          {host &&
            seated &&
            taken >= settings.minSeats &&
            button(`Start with ${taken}`, () => client.matches.startMatch({ matchId }), "primary")}
          {host && button("Call it off", () => client.matches.abortMatch({ matchId }).then(home))}
          {!host && (seated || isKept) && button(seated ? "Leave" : "Decline", leave)}
          <Help game={game} rules={rulesOf(match)} variants={variants(match)} />
        </div>
      </section>
    </Page>
  );
}

/** The server settles it at the start, by these terms. */
function rating({ settings, seats, limitsTooShort }: Match): string {
  const isCasual = settings?.unrated || settings?.hints || settings?.scripted || limitsTooShort;
  return isCasual || seats.some(({ bot }) => bot) ? "Unrated" : "Rated";
}
