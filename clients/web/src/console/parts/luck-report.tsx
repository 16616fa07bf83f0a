import { type CalledOff, AnalyzeMatchesRequest_Topic as Topic } from "@kozyr/client";
import { PlayerLink } from "../links";
import { Analyzed } from "./analysis";
import { DataTable } from "./data-table";
import { LuckPlot } from "./luck-plot";

/** The luck of these players, or of everybody. */
export function LuckReport({ playerIds }: { playerIds?: string[] }) {
  return (
    <Analyzed topic={Topic.LUCK} playerIds={playerIds}>
      {({ luck, calledOff }) => (
        <>
          <LuckPlot figures={luck} />
          {calledOff.some(({ tables }) => tables > 0) && <CalledOffTables parties={calledOff} />}
        </>
      )}
    </Analyzed>
  );
}

function CalledOffTables({ parties }: { parties: CalledOff[] }) {
  return (
    <>
      <p>
        Tables that were called off when the server could know the cards are counted, and not
        tested.
      </p>
      <DataTable
        label="Called off"
        rows={parties}
        columns={{
          Whose: ({ playerId }) => (playerId ? <PlayerLink id={playerId} /> : "the house"),
          "Locked or started": ({ tables }) => tables,
          "Stopped by them before the deal": ({ withheld }) => withheld,
          "Stopped by others": ({ withheldByOthers }) => withheldByOthers,
          "Aborted in play": ({ aborted }) => aborted,
        }}
      />
    </>
  );
}
