import { Page } from "../../ui/page";
import { PlayerReports } from "../parts/player-reports";

export function Reports() {
  return (
    <Page title="Players’ reports">
      <section class="panel">
        <PlayerReports />
      </section>
    </Page>
  );
}
