import { Page } from "../../ui/page";
import { LuckReport } from "../parts/luck-report";

export function Deals() {
  return (
    <Page title="Are the deals fair?">
      <section class="panel">
        <LuckReport />
      </section>
    </Page>
  );
}
