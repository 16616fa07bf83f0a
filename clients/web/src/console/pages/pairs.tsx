import { type PairFigures, AnalyzeMatchesRequest_Topic as Topic } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { Page } from "../../ui/page";
import { count } from "../count";
import { links, PlayerLink } from "../links";
import { Analyzed, pText } from "../parts/analysis";
import { DataTable } from "../parts/data-table";

type Player = PairFigures["players"][number];

const share = (part: number, whole: number) =>
  whole ? `${Math.round((100 * part) / whole)}%` : "–";

/** A line for each of the two. */
const each =
  (line: (player: Player, pair: PairFigures) => ComponentChildren) => (pair: PairFigures) =>
    pair.players.map((player) => <div key={player.playerId}>{line(player, pair)}</div>);

const COLUMNS = {
  Players: each(({ playerId }) => <PlayerLink id={playerId} />),
  Game: ({ game }: PairFigures) => game,
  Met: ({ players, meetings }: PairFigures) => (
    <a href={links.search(new URLSearchParams(players.map((one) => ["player", one.playerId])))}>
      {count(meetings, "time")}
    </a>
  ),
  "Of their matches": each(({ matches }, { meetings }) => share(meetings, matches)),
  "Placed ahead (expected)": each((one) => `${one.ahead} (${one.expectedAhead.toFixed(0)})`),
  "Spared the other (everybody else)": each(
    (one) =>
      `${share(one.spared, one.chances)} (${share(one.sparedElsewhere, one.chancesElsewhere)})`,
  ),
  Verdict: ({ unusual, pValue }: PairFigures) =>
    unusual ? `unusual, ${pText(pValue)}` : "within chance",
};

/** Two players, however seldom they met, or else the most unusual pairs. */
export function Pairs({ playerIds }: { playerIds: string[] }) {
  return (
    <Page title={playerIds.length > 0 ? "A pair" : "The most unusual pairs"}>
      <section class="panel">
        <ul class="commas">
          {playerIds.map((id) => (
            <li key={id}>
              <PlayerLink id={id} />
            </li>
          ))}
        </ul>
        <Analyzed topic={Topic.PAIRS} playerIds={playerIds}>
          {({ pairs }) => (
            <DataTable
              label="Pairs"
              rows={pairs}
              columns={COLUMNS}
              isAlarming={({ unusual }) => unusual}
            />
          )}
        </Analyzed>
      </section>
    </Page>
  );
}
