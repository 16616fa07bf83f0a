import { type Match, type Seat, Status } from "@kozyr/client";
import { useEffect, useMemo } from "preact/hooks";
import { withEntry } from "../device/embedding";
import { forgetSeed, keepSeed } from "../evidence";
import { gameOf, ratingOf, rulesOf, stakeOf, tournamentOf, variants } from "../games";
import { leftTables } from "../inbox";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Players } from "../people/players";
import { absolute, go, links } from "../routes";
import { useSession } from "../session";
import { Fairness } from "../table/fairness";
import { Outcome } from "../table/outcome";
import { Avatar } from "../ui/avatar";
import { Help } from "../ui/help";
import { useAction, useTicks } from "../ui/hooks";
import { useNameForm } from "../ui/name-form";
import { Page, Problem } from "../ui/page";
import { Share } from "../ui/share";

interface Props {
  match: Match;
  inviteCode?: string;
  wasRemoved?: boolean;
  refresh(): void;
}

const NAMES_EVERY_MS = 3000;

/** A match before its start: who has come, and how to bring the others. */
export function Room({ match, inviteCode, wasRemoved, refresh }: Props) {
  const { client, playerId, policy } = useSession();
  const { matchId, seats, settings, seatsLocked } = match;
  const table = useMemo(() => client.table(matchId), [client, matchId]);
  const game = gameOf(match);
  const names = useSeatNames(match, useTicks(NAMES_EVERY_MS));
  const { run, error } = useAction();
  const host = (match.newHostId || settings?.hostId) === playerId;
  const seated = seats.some((seat) => seat.taken && seat.playerId === playerId);
  const taken = seats.filter((seat) => seat.taken).length;
  const clock = settings?.clock?.moveTime?.seconds;
  const isKept = seats.some((seat) => !seat.taken && seat.playerId === playerId);
  const name = useNameForm();
  const [stake, tournamentId] = [stakeOf(match), tournamentOf(match)];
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
              {tournamentId && (
                <a class="button primary" href={links.tournament(tournamentId)}>
                  {t.tournaments.back}
                </a>
              )}
              {!policy.reserveCreate && !tournamentId && (
                <a class="button primary" href={links.quickMatch(game.name)}>
                  {t.home.quickMatch}
                </a>
              )}
              <a class="button" href={links.home}>
                {t.navigation.home}
              </a>
            </div>
            {seatsLocked && <Fairness table={table} match={match} />}
          </Outcome>
        ) : (
          <Problem text={t.room.begun} />
        )}
      </Page>
    );
  }
  const button = (label: string, action: (signal: AbortSignal) => Promise<unknown>, style = "") => (
    <button type="button" class={style} onClick={() => run(action)}>
      {label}
    </button>
  );
  const isFull = !seated && !isKept && (seatsLocked || seats.every((seat) => seat.playerId));
  const maySit = !seated && !isFull && !wasRemoved;
  const owesSeed = ({ bot, seeded }: Seat) => seatsLocked && !bot && !seeded;
  const awaited = seats.flatMap((seat, number) => (owesSeed(seat) ? (names[number] ?? "") : []));
  let status = seatsLocked ? t.room.awaitsSeeds(awaited) : t.room.waiting;
  if (match.held) status = t.standing.held;
  const home = () => go(links.home);
  const sit = async (signal: AbortSignal) => {
    await name.store();
    keepSeed(await withEntry({ matchId }, signal, () => client.join(matchId, { inviteCode })));
    refresh();
  };
  const leave = async () => {
    leftTables.add(matchId);
    await client.matches.leaveMatch({ matchId });
    forgetSeed(table);
    home();
  };
  return (
    <Page title={t.room.title(game.title)}>
      <section class="panel">
        {stake && <p class="stake">{stake}</p>}
        <p class="fine">
          {[
            ratingOf(match),
            clock ? t.room.clock(Number(clock)) : t.newTable.noClock,
            ...variants(match),
            ...(settings?.signedPlay ? [t.newTable.signedPlay] : []),
          ].join(" · ")}
        </p>
        <ol class="list" aria-label={t.newTable.players}>
          {seats.map((sitter, seat) => (
            <li key={seat} class={sitter.taken ? "" : "vacant"}>
              <Avatar name={names[seat] ?? ""} bot={!!sitter.bot} hue={seat} />
              <span class="grow">
                <bdi>{names[seat] || t.room.openSeat}</bdi>
                {sitter.playerId === playerId && ` ${t.room.you}`}
                {sitter.playerId && !sitter.taken && `: ${t.room.notHere}`}
              </span>
              {host &&
                !sitter.playerId &&
                button(t.room.addBot, () => client.matches.addBot({ matchId, seat }))}
              {host &&
                !seatsLocked &&
                sitter.playerId &&
                sitter.playerId !== playerId &&
                button(
                  t.room.remove,
                  () => client.matches.removePlayer({ matchId, playerId: sitter.playerId }),
                  "quiet",
                )}
            </li>
          ))}
        </ol>
        {(seated || host) && seats.some((seat) => !seat.playerId) && (
          <Share label={t.room.share} text={absolute(links.invite(match))} />
        )}
        {(seated || match.held || seatsLocked) && <p role="status">{status}</p>}
        {seats.some((seat) => owesSeed(seat) && seat.playerId === playerId) && (
          <p class="fine">{t.room.seedElsewhere}</p>
        )}
        {(wasRemoved || isFull) && <p role="alert">{wasRemoved ? t.room.removed : t.room.full}</p>}
        {maySit && name.form}
        <Problem text={error === name.error ? undefined : error} />
        <div class="row">
          {maySit && button(t.room.sit, sit, "primary")}
          {host &&
            seated &&
            !seatsLocked &&
            taken >= (settings?.minSeats ?? 0) &&
            button(t.room.start(taken), () => client.matches.startMatch({ matchId }), "primary")}
          {host && button(t.room.callOff, () => client.matches.abortMatch({ matchId }).then(home))}
          {!host &&
            !policy.reserveLeave &&
            (seated || isKept) &&
            button(seated ? t.common.leave : t.common.decline, leave)}
          <Help game={game} rules={rulesOf(match)} variants={variants(match)} />
          <Players match={match} />
        </div>
      </section>
    </Page>
  );
}
