import type { Webhook } from "@kozyr/client";
import { useSession } from "../../session";
import { useAction, useLoaded, useTicks } from "../../ui/hooks";
import { Page, Pending, Problem } from "../../ui/page";
import { count } from "../count";
import { when } from "../links";
import { DataTable } from "../parts/data-table";

const REFRESH_MS = 5000;

export function Webhooks() {
  const { client } = useSession();
  const action = useAction();
  const { value, error } = useLoaded(
    (signal) => client.feed.listWebhooks({}, { signal }),
    [useTicks(REFRESH_MS), action.busy],
  );
  if (error || !value) return <Pending error={error} />;
  return (
    <Page title="Webhooks">
      <section class="panel">
        {value.webhooks.length === 0 && <p>This tenant has no webhooks.</p>}
        <DataTable
          label="Webhooks"
          rows={value.webhooks}
          isAlarming={({ failures, paused }) => failures > 0 || paused}
          columns={{
            URL: ({ url }) => url,
            "Events waiting": ({ backlog }) => `${backlog}`,
            State: stateOf,
            "Last error": ({ lastError }) => <div class="prose">{lastError}</div>,
            Action: ({ webhookId, failures, paused }) =>
              (failures > 0 || paused) && (
                <button
                  type="button"
                  onClick={() => action.run(() => client.feed.redeliverWebhook({ webhookId }))}
                >
                  Deliver now
                </button>
              ),
          }}
        />
        <Problem text={action.error} />
      </section>
    </Page>
  );
}

function stateOf({ paused, failures, retryTime }: Webhook): string {
  if (paused) return "paused, since it answered 410 Gone";
  if (failures === 0) return "delivering";
  return `failing: ${count(failures, "attempt")} in a row, the next at ${when(retryTime)} UTC`;
}
