import type { Match } from "@kozyr/client";
import { useState } from "preact/hooks";
import { t } from "../language";
import { useNames } from "../names";
import { useSession } from "../session";
import { Dialog } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { Problem } from "../ui/page";
import { excessOf } from "../ui/text";
import { Befriend } from "./befriend";
import { type Blocks, useBlocks } from "./blocks";

const REPORT_BYTES = 1000;

export function otherPeople({ seats }: Match, me: string): string[] {
  return seats
    .filter(({ playerId, bot }) => playerId && !bot && playerId !== me)
    .map(({ playerId }) => playerId);
}

/** The other people of a match, who can be blocked or reported. */
export function Players({ match }: { match: Match }) {
  const playerIds = otherPeople(match, useSession().playerId);
  if (playerIds.length === 0) return null;
  return (
    <Dialog opener={t.players.title} icon="players" title={t.players.title}>
      <OfMatch playerIds={playerIds} matchId={match.matchId} />
      <p class="fine">{t.players.aboutBlocks}</p>
    </Dialog>
  );
}

function OfMatch(props: { playerIds: string[]; matchId: string }) {
  return <PlayerList {...props} blocks={useBlocks()} />;
}

interface Props {
  playerIds: string[];
  blocks: Blocks;
  /** The match that a report would be about. */
  matchId?: string;
}

export function PlayerList({ playerIds, blocks, matchId }: Props) {
  const names = useNames(playerIds);
  const [reporting, setReporting] = useState<string>();
  return (
    <>
      <ul class="list people">
        {playerIds.map((playerId, index) => (
          <li key={playerId}>
            <bdi class="grow">{names[index]}</bdi>
            {blocks.blocked?.includes(playerId) === false && <Befriend playerId={playerId} />}
            {blocks.blocked && (
              <button type="button" onClick={() => blocks.toggle(playerId)}>
                {blocks.blocked.includes(playerId) ? t.players.unblock : t.players.block}
              </button>
            )}
            <button
              type="button"
              aria-expanded={reporting === playerId}
              onClick={() => setReporting(reporting === playerId ? undefined : playerId)}
            >
              {t.players.report}
            </button>
            {reporting === playerId && <Report reportedPlayerId={playerId} matchId={matchId} />}
          </li>
        ))}
      </ul>
      <Problem text={blocks.error} />
    </>
  );
}

function Report(about: { reportedPlayerId: string; matchId?: string }) {
  const { client } = useSession();
  const [text, setText] = useState("");
  const [sent, setSent] = useState(false);
  const { run, error } = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => client.players.reportPlayer({ ...about, text }).then(() => setSent(true)));
  };
  const excess = excessOf(text, REPORT_BYTES);
  if (sent) return <p role="status">{t.players.reported}</p>;
  return (
    <form class="stack" onSubmit={submit}>
      <label>
        {t.players.whatHappened}
        <textarea rows={3} onInput={({ currentTarget }) => setText(currentTarget.value)} />
      </label>
      <Problem text={excess ?? error} />
      <button type="submit" class="danger" disabled={!!excess}>
        {t.players.sendReport}
      </button>
    </form>
  );
}
