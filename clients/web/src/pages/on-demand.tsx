/** The pages that a match does not need. They are loaded together, when the first one is opened. */

import { isRefusal } from "@kozyr/client";
import { GAMES, gameNamed } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { Lesson } from "../lessons/lesson";
import { useSession } from "../session";
import { Tournaments } from "../tournaments/all";
import { TournamentPage } from "../tournaments/page";
import { useLoaded } from "../ui/hooks";
import { Pending } from "../ui/page";
import { Friends } from "./friends";
import { History } from "./history";
import { Leaderboard } from "./leaderboard";
import { NewTable } from "./new-table";
import { Profile } from "./profile";
import { ReplayPage } from "./replay";

export function Routed({ route: [page, subject = "", detail = ""] }: { route: string[] }) {
  const [game, taught] = [gameNamed(subject), GAMES.find(({ name }) => name === subject)];
  if (page === "replay") return <ReplayPage matchId={subject} reviewed={detail === "review"} />;
  if (page === "new" && subject)
    return taught ? <NewTable game={game} /> : <IfInstalled game={game} />;
  if (page === "learn" && taught) return <Lesson game={taught} />;
  if (page === "leaderboard" && subject) return <Leaderboard game={game} view={detail} />;
  if (page === "history") return <History />;
  if (page === "profile") return <Profile />;
  if (page === "friends") return <Friends linked={decodeURIComponent(subject)} />;
  if (page === "tournaments") return <Tournaments />;
  if (page === "tournament") return <TournamentPage tournamentId={subject} />;
  return <Pending error={t.errors.noPage} />;
}

/** The server has no list of its games, but refuses to look for tables of any other. */
function IfInstalled({ game }: { game: Game }) {
  const { lobby } = useSession().client;
  const { value, error } = useLoaded(
    (signal) =>
      lobby.listOpenTables({ game: game.name, pageSize: 1 }, { signal }).catch((error) => {
        throw isRefusal(error, "INVALID_FIELD") ? new Error(t.errors.noPage) : error;
      }),
    [],
  );
  return value ? <NewTable game={game} /> : <Pending error={error} />;
}
