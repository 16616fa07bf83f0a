import { type Match, Clock_OnTimeout as OnTimeout } from "@kozyr/client";
import { useContext, useState } from "preact/hooks";
import { absolute, links } from "../../routes";
import { useSession } from "../../session";
import { recall, remember } from "../../storage";
import { useAction, useLoaded } from "../../ui/hooks";
import { Problem } from "../../ui/page";
import { Share } from "../../ui/share";
import { count } from "../count";
import { IsPlatform } from "../sign-in";

export function clockOf({ settings }: Match): string {
  const seconds = ({ seconds = 0n, nanos = 0 } = {}) => `${Number(seconds) + nanos / 1e9} s`;
  if (!settings?.clock) return `no clock, abandoned after ${seconds(settings?.abandonAfter)}`;
  const { moveTime, bank, grace, onTimeout, timeoutsBeforeBot, timeoutsBeforeForfeit } =
    settings.clock;
  const after = (timeouts: number) => `after ${count(timeouts, "timeout")} in a row`;
  let then = timeoutsBeforeForfeit
    ? `a forfeit ${after(timeoutsBeforeForfeit)}`
    : "the clock moves at a timeout";
  if (onTimeout === OnTimeout.BOT) then = `a bot ${after(timeoutsBeforeBot)}`;
  if (onTimeout === OnTimeout.FORFEIT) then = "a forfeit at a timeout";
  return `${seconds(moveTime)} a move, bank ${seconds(bank)}, grace ${seconds(grace)}, ${then}`;
}

/** A platform's players are signed in only on its own page, which the server does not know. */
export function PlayersLink({ matchId }: { matchId: string }) {
  const [page, setPage] = useState(recall<string>("players-page") ?? "");
  const [isValid, setValid] = useState(true);
  const change = ({ value, validity }: HTMLInputElement) => {
    const valid = validity.valid ? value : "";
    setValid(validity.valid);
    remember("players-page", valid);
    setPage(valid);
  };
  return (
    <>
      <label>
        Your players’ page or Mini App, if they do not play on this server’s own
        <input
          type="url"
          defaultValue={page}
          onInput={({ currentTarget }) => change(currentTarget)}
        />
      </label>
      {isValid ? (
        <Share
          label="The replay's link"
          text={absolute(links.replay(matchId), page || undefined)}
        />
      ) : (
        <Problem text="Give the whole address, beginning with https://." />
      )}
    </>
  );
}

export function RetentionHold({ matchId }: { matchId: string }) {
  const { audit } = useSession().client;
  const [round, setRound] = useState(0);
  const { value } = useLoaded((signal) => audit.listRetentionHolds({}, { signal }), [round]);
  const { run, error } = useAction();
  const isPlatform = useContext(IsPlatform);
  if (!value) return null;
  const isKept = value.matchIds.includes(matchId);
  const toggle = () =>
    audit.setRetentionHold({ matchId, hold: !isKept }).then(() => setRound(round + 1));
  return (
    <>
      {isKept && <span class="tag">Kept from expiring</span>}
      {isPlatform && (
        <button type="button" onClick={() => run(toggle)}>
          {isKept ? "Let it expire" : "Keep from expiring"}
        </button>
      )}
      <Problem text={error} />
    </>
  );
}
