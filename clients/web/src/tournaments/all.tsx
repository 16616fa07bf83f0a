import { timestampFromDate } from "@kozyr/client";
import { useState } from "preact/hooks";
import { GAMES, rulesFor } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { go, links } from "../routes";
import { useSession } from "../session";
import { useAction } from "../ui/hooks";
import { Page, Problem } from "../ui/page";
import { usePaged } from "../ui/paged";
import { Select } from "../ui/select";
import { excessOf } from "../ui/text";
import { TournamentRows } from "./row";

const NAME_BYTES = 64;
const ARENA_MINUTES = 30;
const WAITS = [10, 30, 60];
const texts = t.tournaments;

export function Tournaments() {
  return (
    <Page title={texts.title}>
      <List title={texts.coming} over={false} />
      {useSession().policy.allowPlayerTournaments && <NewTournament />}
      <List title={texts.past} over />
    </Page>
  );
}

function List({ title, over }: { title: string; over: boolean }) {
  const { client } = useSession();
  const { items, footer } = usePaged(async (pageToken, signal) => {
    const page = await client.tournaments.listTournaments({ over, pageToken }, { signal });
    return [page.tournaments, page.nextPageToken];
  }, t.lists.empty);
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <TournamentRows tournaments={items} />
      {footer}
    </section>
  );
}

function NewTournament() {
  const { client } = useSession();
  const [name, setName] = useState("");
  const [game, setGame] = useState(GAMES[0] as Game);
  const [isArena, setArena] = useState(false);
  const [wait, setWait] = useState(WAITS[0] as number);
  const { run, error } = useAction();
  const excess = excessOf(name.trim(), NAME_BYTES);
  const create = async () => {
    const duration = { seconds: BigInt(ARENA_MINUTES * 60) };
    const start = timestampFromDate(new Date(Date.now() + wait * 60_000));
    const { tournament } = await client.tournaments.createTournament({
      terms: {
        name: name.trim(),
        rules: rulesFor(game),
        format: isArena ? { case: "arena", value: { duration } } : { case: "knockout", value: {} },
        schedule: { case: "startTime", value: start },
      },
    });
    go(links.tournament(tournament?.tournamentId ?? ""));
  };
  const submit = (event: Event) => {
    event.preventDefault();
    run(create);
  };
  return (
    <form class="panel" onSubmit={submit}>
      <fieldset>
        <legend>{texts.own}</legend>
        <label>
          {texts.name}
          <input required onInput={({ currentTarget }) => setName(currentTarget.value)} />
        </label>
        <Select
          label={texts.game}
          choices={GAMES.map((each): [Game, string] => [each, each.title])}
          value={game}
          onChange={setGame}
        />
        <Select
          label={texts.format}
          choices={[
            [false, texts.formats.knockout],
            [true, `${texts.formats.arena}, ${t.newTable.minutes(ARENA_MINUTES)}`],
          ]}
          value={isArena}
          onChange={setArena}
        />
        <Select
          label={texts.startsIn}
          choices={WAITS.map((minutes): [number, string] => [minutes, t.newTable.minutes(minutes)])}
          value={wait}
          onChange={setWait}
        />
      </fieldset>
      <Problem text={excess ?? error} />
      <div class="row">
        <button type="submit" class="primary" disabled={!!excess}>
          {texts.create}
        </button>
      </div>
    </form>
  );
}
