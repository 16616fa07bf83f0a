import { go } from "../../routes";
import { useSession } from "../../session";
import { useLoaded } from "../../ui/hooks";
import { Page, Problem } from "../../ui/page";
import { links, MatchLink } from "../links";
import { Entries } from "../parts/entries";

export function Holds({ holdId }: { holdId: string }) {
  const { client } = useSession();
  const { value, error } = useLoaded(
    (signal) => client.audit.listRetentionHolds({}, { signal }),
    [],
  );
  const find = (event: SubmitEvent) => {
    event.preventDefault();
    go(links.holds(`${new FormData(event.currentTarget as HTMLFormElement).get("hold")}`.trim()));
  };
  return (
    <Page title="Holds">
      <section class="panel">
        <h2>A hold on coins</h2>
        <form class="inline" onSubmit={find}>
          <label>
            Your platform’s id of the hold
            <input name="hold" required defaultValue={holdId} />
          </label>
          <button type="submit" class="primary">
            Find
          </button>
        </form>
        {holdId && <Entries holdIds={[holdId]} />}
      </section>
      <section class="panel" aria-label="Kept from expiring">
        <h2>Matches that are kept from expiring</h2>
        <Problem text={error} />
        {value?.matchIds.length === 0 && <p>There are none.</p>}
        <ul class="commas">
          {value?.matchIds.map((id) => (
            <li key={id}>
              <MatchLink id={id} />
            </li>
          ))}
        </ul>
      </section>
      <section class="panel">
        <h2>Matches that are held after a restore</h2>
        <p>
          <a href={links.search(new URLSearchParams({ status: "held" }))}>List them</a>. The
          operator aborts or releases them with <code>kozyr held</code>.
        </p>
      </section>
    </Page>
  );
}
