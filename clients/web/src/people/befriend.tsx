import { Friend_State as State } from "@kozyr/client";
import { useState } from "preact/hooks";
import { t } from "../language";
import { useSession } from "../session";
import { useAction } from "../ui/hooks";
import { Problem } from "../ui/page";

/** Asks a player to be friends, or accepts if they have asked. */
export function Befriend({ playerId, onDone }: { playerId: string; onDone?(): void }) {
  const { client, policy } = useSession();
  const [state, setState] = useState<State>();
  const { run, error } = useAction();
  if (policy.reserveFriends) return null;
  const add = async () => {
    setState((await client.friends.addFriend({ friendId: playerId })).state);
    onDone?.();
  };
  if (state) {
    return <span role="status">{state === State.FRIEND ? t.friends.now : t.friends.asked}</span>;
  }
  return (
    <>
      <button type="button" onClick={() => run(add)}>
        {t.friends.add}
      </button>
      <Problem text={error} />
    </>
  );
}
