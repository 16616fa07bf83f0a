import { type Match, Status } from "@kozyr/client";
import { gameOf, rulesOf, variants } from "../games";
import { useSeatNames } from "../names";
import { go, links } from "../routes";
import { forgetSeed, sitAt, tableOf, useSession } from "../session";
import { Outcome } from "../table/outcome";
import { Avatar } from "../ui/avatar";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { NameForm } from "../ui/name-form";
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

  if (match.status !== Status.WAITING) {
    return (
      <Page title={game.title}>
        {match.result ? (
          <Outcome match={match} names={names}>
            <div class="row">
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
  const leave = async () => {
    await client.matches.leaveMatch({ matchId });
    forgetSeed(tableOf(client, matchId));
    home();
  };
  return (
    <Page title={`A table of ${game.title}`}>
      <section class="panel">
        <p class="fine">
          {[clock ? `${clock} seconds a move` : "No clock", ...variants(match)].join(" · ")}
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
        {!seated && <NameForm />}
        <Problem text={error} />{" "}
        <div class="row">
          {!seated &&
            button(
              "Take a seat",
              () =>
                client
                  .join(matchId, { inviteCode })
                  .then((table) => sitAt(table, true))
                  .then(refresh),
              "primary",
            )}
          {host &&
            seated &&
            taken >= settings.minSeats &&
            button(`Start with ${taken}`, () => client.matches.startMatch({ matchId }), "primary")}
          {host && button("Call it off", () => client.matches.abortMatch({ matchId }).then(home))}
          {!host && seated && button("Leave", leave)}
          <Help game={game} rules={rulesOf(match)} variants={variants(match)} />
        </div>
      </section>
    </Page>
  );
}
