import { useState } from "preact/hooks";
import { isGuest } from "../device/embedding";
import { t } from "../language";
import { links } from "../routes";
import { useSession } from "../session";
import { recall, remember } from "../storage";
import { useLoaded } from "../ui/hooks";

/** For a guest who has finished a match, and so has something to lose. */
export function RecoveryOffer() {
  const { client } = useSession();
  const [isSettled, settle] = useState(!isGuest || !!recall("recovery"));
  const { value } = useLoaded(
    async (signal) => (isSettled ? undefined : client.players.getPlayer({}, { signal })),
    [],
  );
  if (isSettled || !value?.player?.lifetime.some(({ played }) => played > 0)) return null;
  const decline = () => {
    remember("recovery", true);
    settle(true);
  };
  return (
    <section class="panel" aria-label={t.profile.recovery}>
      <p>{t.profile.why}</p>
      <div class="row">
        <a class="button primary" href={links.profile}>
          {t.profile.make}
        </a>
        <button type="button" onClick={decline}>
          {t.profile.noThanks}
        </button>
      </div>
    </section>
  );
}
