import { type Friend, Friend_State as State } from "@kozyr/client";
import { useState } from "preact/hooks";
import { GAMES } from "../games";
import { NO_OR_YES } from "../games/game";
import { t } from "../language";
import { nameOf, useNames } from "../names";
import { Befriend } from "../people/befriend";
import { absolute, links } from "../routes";
import { useSession } from "../session";
import { useAction, useLoaded, useTicks } from "../ui/hooks";
import { Page, Pending, Problem } from "../ui/page";
import { Select } from "../ui/select";
import { Share } from "../ui/share";
import { openTable, WITH_A_FRIEND } from "./setup";

const REFRESH_MS = 5000;
const texts = t.friends;

/** `linked` is the player whose link has led here, if any. */
export function Friends({ linked }: { linked: string }) {
  const { client, playerId, policy } = useSession();
  const [round, setRound] = useState(0);
  const refresh = () => setRound((round) => round + 1);
  const { value, error } = useLoaded(
    (signal) => client.friends.listFriends({}, { signal }),
    [round, useTicks(REFRESH_MS)],
  );
  const [linkedName] = useNames(linked ? [linked] : []);
  const hiding = useAction();
  if (!value) return <Pending error={error} />;
  const isStranger = ![playerId, "", ...value.friends.map((each) => each.playerId)].includes(
    linked,
  );
  const urgency = ({ state, online }: Friend) =>
    state === State.REQUEST_RECEIVED ? 2 : Number(online);
  return (
    <Page title={texts.title}>
      {isStranger && !policy.reserveFriends && (
        <section class="panel">
          <p>{texts.linked(linkedName ?? "")}</p>
          <div class="row">
            <Befriend playerId={linked} onDone={refresh} />
          </div>
        </section>
      )}
      <section class="panel" aria-label={texts.title}>
        {value.friends.length === 0 && <p>{texts.none}</p>}
        <ul class="list people">
          {value.friends
            .toSorted((one, other) => urgency(other) - urgency(one))
            .map((friend) => (
              <Row key={friend.playerId} friend={friend} refresh={refresh} />
            ))}
        </ul>
        <Problem text={error} />
      </section>
      <section class="panel">
        {!policy.reserveFriends && (
          <Share label={texts.link} text={absolute(links.befriend(playerId))} />
        )}
        <Select
          label={texts.showPresence}
          choices={NO_OR_YES}
          value={!value.presenceHidden}
          onChange={(shown) =>
            hiding.run(() => client.friends.setPresenceHidden({ hidden: !shown }).then(refresh))
          }
        />
        <Problem text={hiding.error} />
      </section>
    </Page>
  );
}

function Row({ friend, refresh }: { friend: Friend; refresh(): void }) {
  const session = useSession();
  const { client, policy } = session;
  const { playerId: friendId, displayName, state, matchId } = friend;
  const { run, error } = useAction();
  const button = (label: string, action: (signal: AbortSignal) => Promise<unknown>, style = "") => (
    <button key={label} type="button" class={style} onClick={() => run(action)}>
      {label}
    </button>
  );
  const mayInvite = state === State.FRIEND && !policy.reserveCreate && !policy.reserveJoin;
  const isAsking = state === State.REQUEST_RECEIVED;
  const remove = () => client.friends.removeFriend({ friendId }).then(refresh);
  return (
    <li>
      <span class="grow">
        <bdi>{nameOf(friendId, displayName)}</bdi>
        <span class="fine">{statusOf(friend)}</span>
      </span>
      {matchId && (
        <a class="button" href={links.match(matchId)}>
          {t.lists.live.verb}
        </a>
      )}
      {mayInvite &&
        GAMES.map((game) =>
          button(texts.invite(game.title), (signal) =>
            openTable(session, game, WITH_A_FRIEND, signal, friendId),
          ),
        )}
      {isAsking &&
        !policy.reserveFriends &&
        button(texts.accept, () => client.friends.addFriend({ friendId }).then(refresh), "primary")}
      {!policy.reserveFriends &&
        button(isAsking ? t.common.decline : texts.remove, remove, "quiet")}
      <Problem text={error} />
    </li>
  );
}

function statusOf({ state, online, playing }: Friend): string {
  if (state === State.REQUEST_SENT) return texts.asked;
  if (state === State.REQUEST_RECEIVED) return texts.asks;
  if (playing) return texts.playing;
  return online ? texts.online : texts.offline;
}
