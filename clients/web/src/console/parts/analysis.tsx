import type { Analysis, AnalyzeMatchesRequest_Topic as Topic } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useSession } from "../../session";
import { useLoaded } from "../../ui/hooks";
import { Problem } from "../../ui/page";

interface Props {
  topic: Topic;
  playerIds?: string[];
  children(analysis: Analysis): ComponentChildren;
}

/** Has the server make a report, and shows it with what it covers and what it does not prove. */
export function Analyzed({ topic, playerIds, children }: Props) {
  const { client } = useSession();
  const [read, onProgress] = useState(0);
  const { value: analysis, error } = useLoaded(
    (signal) => client.analyze({ topic, playerIds }, { signal, onProgress }),
    [],
  );
  if (error) return <Problem text={error} />;
  if (!analysis) return <p role="status">Working. Matches read so far: {read}.</p>;
  const { summary, matches, matchesLeftOut, truncated, comparisons, falseAlarmRate } = analysis;
  return (
    <>
      <p class="finding">{summary}</p>
      {children(analysis)}
      <p class="fine">
        Matches covered: {matches}.{truncated && " They are the latest, and there are more."}
        {matchesLeftOut > 0 && ` Left out as scripted, voided or unreadable: ${matchesLeftOut}.`}
        {comparisons > 0 &&
          ` Each p allows for all ${comparisons} comparisons, and is unusual below ${falseAlarmRate}.`}{" "}
        {analysis.caveat}
      </p>
    </>
  );
}

export function pText(p: number): string {
  return p < 0.0001 ? "p < 0.0001" : `p = ${Number(p.toPrecision(2))}`;
}
