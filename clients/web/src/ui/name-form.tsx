import { useState } from "preact/hooks";
import { isEmbedded } from "../device/embedding";
import { t } from "../language";
import { learnName, nameOf } from "../names";
import { useSession } from "../session";
import { useAction, useLoaded } from "./hooks";
import { Problem } from "./page";
import { excessOf } from "./text";

const NAME_BYTES = 64;

/** The form, and a way to save what is in it before the page moves on. */
export function useNameForm() {
  const { client, playerId } = useSession();
  const { value } = useLoaded((signal) => client.players.getPlayer({}, { signal }), []);
  const [typed, setTyped] = useState<string>();
  const [saved, setSaved] = useState<string>();
  const { run, error } = useAction();
  const store = async () => {
    if (typed === undefined || typed === saved) return;
    await client.players.setDisplayName({ displayName: typed.trim() });
    learnName(playerId, typed.trim());
    setSaved(typed);
  };
  const save = (event: Event) => {
    event.preventDefault();
    run(store);
  };
  // A platform names its own players.
  const form = !isEmbedded && (
    <form class="stack name-form" onSubmit={save}>
      <div class="inline">
        <label>
          {t.names.label}
          <input
            value={typed ?? value?.player?.displayName ?? ""}
            placeholder={nameOf(playerId, "")}
            autocomplete="nickname"
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onBlur={save}
          />
        </label>
        <button type="submit" aria-live="polite">
          {typed !== undefined && typed === saved ? t.names.saved : t.names.save}
        </button>
      </div>
      <Problem text={excessOf(typed?.trim() ?? "", NAME_BYTES) ?? error} />
    </form>
  );
  return { form, store, error };
}
