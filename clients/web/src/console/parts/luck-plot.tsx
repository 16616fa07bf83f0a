import {
  type LuckFigure,
  LuckFigure_Measure as Measure,
  LuckFigure_Scope as Scope,
} from "@kozyr/client";
import { PlayerLink } from "../links";
import { pText } from "./analysis";
import { DataTable } from "./data-table";

const WIDTH = 300;
/** The plot reaches this many times as far from the expectation as the interval does. */
const REACH = 2.5;

export function LuckPlot({ figures }: { figures: LuckFigure[] }) {
  return (
    <DataTable
      label="Luck"
      rows={figures}
      isAlarming={({ unusual }) => unusual}
      columns={{
        Whose: holderOf,
        What: ({ measure }) => Measure[measure]?.toLowerCase().replaceAll("_", " "),
        Got: ({ observed }) => observed,
        Expected: ({ expected }) => expected.toFixed(1),
        "The dot is the count, and the bar has 95% of fair shuffles": (figure) => (
          <Interval {...figure} />
        ),
        Verdict: ({ unusual, pValue }) => (unusual ? `unusual, ${pText(pValue)}` : "within chance"),
      }}
    />
  );
}

function holderOf({ scope, subject }: LuckFigure) {
  if (scope === Scope.PLAYER) return <PlayerLink id={subject} />;
  if (scope === Scope.TABLE) return "all hands";
  return `${Scope[scope]?.toLowerCase()} ${subject}`;
}

function Interval({ observed, expected, low, high }: LuckFigure) {
  const reach = REACH * Math.max(high - expected, expected - low, 1);
  const x = (count: number) =>
    (WIDTH / 2) * (1 + 0.96 * Math.max(-1, Math.min(1, (count - expected) / reach)));
  return (
    <svg class="interval" viewBox={`0 0 ${WIDTH} 20`} role="img">
      <title>{`${observed}, where ${low} to ${high} is usual`}</title>
      <line x1={0} x2={WIDTH} y1={10} y2={10} />
      <rect x={x(low)} width={x(high) - x(low)} y={4} height={12} rx={3} />
      <line x1={WIDTH / 2} x2={WIDTH / 2} y1={1} y2={19} />
      <circle cx={x(observed)} cy={10} r={5} />
    </svg>
  );
}
