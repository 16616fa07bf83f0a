import type { Table } from "@kozyr/client";
import { links } from "../routes";
import { useSession } from "../session";
import { useAction } from "../ui/hooks";
import type { Frame } from "./frames";

/** Says why somebody else moves for the player, for as long as that holds. */
export function Standing({ table, frame }: { table: Table; frame: Frame }) {
  const { playerId } = useSession();
  const { run, error } = useAction();
  const { match, update } = frame;
  const seat = match.seats.findIndex((seat) => seat.playerId === playerId);
  const sitter = match.seats[seat];
  if (!sitter || match.result) return null;
  if (sitter.quit) {
    return (
      <p role="status">
        {sitter.ejected ? "You were ejected" : "You have resigned"}, and a bot plays your seat.
        <a href={links.home}>Leave the table</a>
      </p>
    );
  }
  if (sitter.standIn) {
    return (
      <p role="status">
        {error ?? "You ran out of time, so a bot is playing for you."}
        <button type="button" class="primary" onClick={() => run(() => table.reclaim())}>
          Take my seat back
        </button>
      </p>
    );
  }
  if (!update.turn?.timeouts[seat]) return null;
  return <p role="status">You ran out of time, so the clock moved for you.</p>;
}
