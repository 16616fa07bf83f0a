import { t } from "../language";
import { useSession } from "../session";
import { useLoaded } from "../ui/hooks";
import { contained, timeText } from "../ui/text";

/** Tells a suspended player why, and until when. It looks again whenever `refusals` changes. */
export function Suspension({ refusals = 0 }: { refusals?: number }) {
  const { client } = useSession();
  const { value } = useLoaded((signal) => client.players.getPlayer({}, { signal }), [refusals]);
  if (!value?.player?.suspended) return null;
  const { suspensionReason: reason, suspensionEndTime: end } = value.player;
  return (
    <p class="panel" role="status">
      {end ? t.suspension.until(timeText(end)) : t.suspension.noEnd}{" "}
      {reason && t.outcome.reason(contained(reason))}
    </p>
  );
}
