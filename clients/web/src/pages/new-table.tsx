import { BotLevel } from "@kozyr/client";
import { useState } from "preact/hooks";
import type { Game, RuleValues } from "../games/game";
import { useSession } from "../session";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { Page, Problem } from "../ui/page";
import { Select } from "../ui/select";
import { AGAINST_A_BOT, openTable, PERSON, type Setup } from "./setup";

const SITTERS: [BotLevel, string][] = [
  [PERSON, "A person"],
  [BotLevel.EASY, "An easy bot"],
  [BotLevel.NORMAL, "A normal bot"],
  [BotLevel.HARD, "A hard bot"],
];
const CLOCKS: [number, string][] = [
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [120, "2 minutes"],
  [0, "No clock"],
];

export function NewTable({ game }: { game: Game }) {
  const session = useSession();
  const [setup, setSetup] = useState(AGAINST_A_BOT);
  const { run, error, busy } = useAction();
  const change = (part: Partial<Setup>) => setSetup((setup) => ({ ...setup, ...part }));
  const { others, rules } = setup;
  const sizes = Array.from({ length: game.mostSeats - 1 }, (_, i): [number, string] => [
    i + 1,
    String(i + 2),
  ]);
  const resize = (length: number) =>
    change({ others: Array.from({ length }, (_, i) => others[i] ?? others.at(-1) ?? PERSON) });
  // An option that the others leave no room for goes back to its default.
  const options = game.options.filter(({ fits }) => fits?.(rules) ?? true);
  const setRules = (wanted: RuleValues) => {
    const misfits = game.options.filter(({ fits }) => fits?.(wanted) === false);
    const fitting = Object.entries(wanted).filter(
      ([name]) => !misfits.some(({ field }) => field === name),
    );
    change({ rules: Object.fromEntries(fitting) });
    if (wanted.teams && others.length < 3) resize(3);
  };
  const differs = (one: RuleValues, other: RuleValues) =>
    game.options.some(
      ({ field, choices }) => (one[field] ?? choices[0]?.[0]) !== (other[field] ?? choices[0]?.[0]),
    );
  const preset = game.presets.find(([values]) => !differs(values, rules))?.[0];
  const presets: Game["presets"] = preset ? game.presets : [...game.presets, [rules, "Your own"]];
  const submit = (event: Event) => {
    event.preventDefault();
    run((signal) => openTable(session, game, setup, signal));
  };
  return (
    <Page title={`A new table of ${game.title}`}>
      <form class="panel" onSubmit={submit}>
        <fieldset>
          <legend>Players</legend>
          <Select label="Seats" choices={sizes} value={others.length} onChange={resize} />
          {others.map((sitter, index) => (
            <Select
              key={index}
              label={`Seat ${index + 2}${rules.teams && index % 2 ? " (your team)" : ""}`}
              choices={SITTERS}
              value={sitter}
              onChange={(sitter) => change({ others: others.with(index, sitter) })}
            />
          ))}
        </fieldset>
        <fieldset>
          <legend>Rules</legend>
          <Select label="Preset" choices={presets} value={preset ?? rules} onChange={setRules} />
          {options.map(({ field, label, choices }) => (
            <Select
              key={field}
              label={label}
              choices={choices}
              value={rules[field] ?? choices[0]?.[0] ?? 0}
              onChange={(value) => setRules({ ...rules, [field]: value })}
            />
          ))}
        </fieldset>
        <fieldset>
          <legend>Table</legend>
          <Select
            label="Time for a move"
            choices={CLOCKS}
            value={setup.moveSeconds}
            onChange={(moveSeconds) => change({ moveSeconds })}
          />
          <Select
            label="Open to"
            choices={[
              [false, "Anybody"],
              [true, "Invited players"],
            ]}
            value={setup.inviteOnly}
            onChange={(inviteOnly) => change({ inviteOnly })}
          />
          <Select
            label="Hints"
            choices={[
              [true, "Allowed (unrated)"],
              [false, "Off"],
            ]}
            value={setup.hints}
            onChange={(hints) => change({ hints })}
          />
        </fieldset>
        <Problem text={error} />
        <div class="row">
          <button type="submit" class="primary">
            {busy ? "Opening…" : "Open the table"}
          </button>
          <Help game={game} rules={rules} />
        </div>
      </form>
    </Page>
  );
}
