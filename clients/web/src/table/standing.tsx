import { isRefusal, type Table } from "@kozyr/client";
import { useEffect } from "preact/hooks";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { useAction } from "../ui/hooks";
import type { Frame } from "./frames";

/** Says why nobody may move, or why somebody else moves for the player, for as long as that holds. */
export function Standing({ table, frame }: { table: Table; frame: Frame }) {
  const { playerId } = useSession();
  const { run, error, dismiss } = useAction();
  useEffect(dismiss, [frame]);
  const { match, update } = frame;
  const seat = match.seats.findIndex((seat) => seat.playerId === playerId);
  const sitter = match.seats[seat];
  if (match.held) return <p role="status">{t.standing.held}</p>;
  if (match.result) return null;
  if (!sitter) return <p role="status">{t.standing.watching}</p>;
  if (sitter.quit) {
    return (
      <p role="status">
        {sitter.ejected ? t.standing.ejected : t.standing.resigned}
        <a href={links.home}>{t.standing.leave}</a>
      </p>
    );
  }
  if (sitter.standIn) {
    // The button stays until the update comes, so a second press finds the seat reclaimed.
    const reclaim = () =>
      table.reclaim().catch((error) => {
        if (!isRefusal(error, "NO_STAND_IN")) throw error;
      });
    return (
      <p role="status">
        {error ?? t.standing.botPlays}
        <button type="button" class="primary" onClick={() => run(reclaim)}>
          {t.standing.reclaim}
        </button>
      </p>
    );
  }
  if (!update.turn?.timeouts[seat]) return null;
  return <p role="status">{t.standing.clockMoved}</p>;
}
