import { AnalyzeMatchesRequest_Topic as Topic } from "@kozyr/client";
import { Page } from "../../ui/page";
import { Analyzed } from "../parts/analysis";
import { LuckPlot } from "../parts/luck-plot";

export function Deals() {
  return (
    <Page title="Are the deals fair?">
      <section class="panel">
        <Analyzed topic={Topic.LUCK}>{({ luck }) => <LuckPlot figures={luck} />}</Analyzed>
      </section>
    </Page>
  );
}
