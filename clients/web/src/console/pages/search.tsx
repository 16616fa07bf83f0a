import { type Client, type Match, Status, timestampFromDate } from "@kozyr/client";
import { go } from "../../routes";
import { useSession } from "../../session";
import { Page } from "../../ui/page";
import { usePaged } from "../../ui/paged";
import { links } from "../links";
import { DataTable } from "../parts/data-table";
import { labelsOf, matchColumns } from "../parts/match-columns";

const STATUSES = ["waiting", "playing", "finished", "aborted", "held"];
const DAY_MS = 86_400_000;

/** The filters stand in the address, so that a search can be passed on or gone back to. */
export function Search({ query }: { query: URLSearchParams }) {
  const { client } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.matches.listMatches({ ...filtersOf(query), pageToken }, { signal });
    const fits = ({ held }: Match) => held || query.get("status") !== "held";
    return [page.matches.filter(fits), page.nextPageToken];
  }, "No match fits.");
  const [player, other] = query.getAll("player");
  const field = (label: string, name: string, value?: string | null, type = "text") => (
    <label>
      {label}
      <input name={name} type={type as "date"} defaultValue={value ?? ""} />
    </label>
  );
  return (
    <Page title="Matches">
      <form class="panel filters" onSubmit={submit}>
        {field("Match id, or its first 8 digits", "match", query.get("match"))}
        {field("Player’s name", "name", "")}
        {field("Player id", "player", player)}
        {field("Another player", "player", other)}
        {field("Label, as key=value", "label", query.get("label"))}
        {field("Public label", "public", query.get("public"))}
        <div>
          <label for="status">Status</label>
          <select id="status" name="status">
            <option value="">any</option>
            {STATUSES.map((name) => (
              <option key={name} selected={name === query.get("status")}>
                {name}
              </option>
            ))}
          </select>
        </div>
        {field("First day (UTC)", "from", query.get("from"), "date")}
        {field("Last day (UTC)", "to", query.get("to"), "date")}
        <button type="submit" class="primary">
          Search
        </button>
      </form>
      <section class="panel">
        <DataTable
          label="Matches"
          rows={items}
          columns={{
            ...matchColumns((match: Match) => match),
            Labels: (match) => <div class="prose">{labelsOf(match)}</div>,
          }}
        />
        {footer}
      </section>
    </Page>
  );
}

function submit(event: SubmitEvent): void {
  event.preventDefault();
  const query = new URLSearchParams();
  new FormData(event.currentTarget as HTMLFormElement).forEach((value, name) => {
    if (`${value}`.trim()) query.append(name, `${value}`.trim());
  });
  const [matchId = "", name] = [query.get("match")?.toLowerCase(), query.get("name")];
  if (/^[0-9a-f]{32}$/.test(matchId)) go(links.match(matchId));
  else go(name ? links.players(name) : links.search(query));
}

function filtersOf(query: URLSearchParams): Parameters<Client["matches"]["listMatches"]>[0] {
  const status = query.get("status")?.toUpperCase() as keyof typeof Status | "HELD" | undefined;
  const statuses =
    status === "HELD" ? [Status.WAITING, Status.PLAYING] : status && [Status[status]];
  const day = (name: string, later: number) => {
    const time = Date.parse(query.get(name) ?? "");
    return Number.isNaN(time) ? undefined : timestampFromDate(new Date(time + later));
  };
  return {
    playerIds: query.getAll("player"),
    labels: labelIn(query.get("label")),
    publicLabels: labelIn(query.get("public")),
    matchIdPrefix: query.get("match") ?? "",
    statuses,
    minCreateTime: day("from", 0),
    maxCreateTime: day("to", DAY_MS),
  };
}

function labelIn(text: string | null): Record<string, string> {
  if (!text) return {};
  const [key = "", ...rest] = text.split("=");
  if (rest.length === 0) throw new Error("Write a label as key=value, such as table=7");
  return { [key.trim()]: rest.join("=").trim() };
}
