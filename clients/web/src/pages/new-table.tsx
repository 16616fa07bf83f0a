import { type BotLevel, canSign } from "@kozyr/client";
import { useState } from "preact/hooks";
import { type Game, NO_OR_YES, type RuleValues } from "../games/game";
import { t } from "../language";
import { LEVELS } from "../names";
import { useSession } from "../session";
import { Help } from "../ui/help";
import { useAction } from "../ui/hooks";
import { Page, Problem } from "../ui/page";
import { Select } from "../ui/select";
import {
  madePossible,
  openTable,
  PERSON,
  recallSetup,
  rememberSetup,
  resized,
  type Setup,
} from "./setup";

const texts = t.newTable;
const SITTERS: [BotLevel, string][] = [
  [PERSON, texts.person],
  ...[...LEVELS].map(([level, name]): [BotLevel, string] => [level, texts.bots[name]]),
];
const CLOCKS: [number, string][] = [
  [15, texts.seconds(15)],
  [30, texts.seconds(30)],
  [60, texts.minutes(1)],
  [120, texts.minutes(2)],
  [0, texts.noClock],
];

export function NewTable({ game }: { game: Game }) {
  const session = useSession();
  const [setup, setSetup] = useState(() => recallSetup(game));
  const { run, error, busy } = useAction();
  const change = (part: Partial<Setup>) =>
    setSetup((setup) => madePossible(game, { ...setup, ...part }));
  const { others, rules } = setup;
  const sizes = game.seatCounts(rules).map((seats): [number, string] => [seats, String(seats)]);
  const options = game.options.filter(({ fits }) => fits?.(rules) ?? true);
  const setRules = (rules: RuleValues) => change({ rules });
  const mayBeRated = !setup.hints && others.every((sitter) => sitter === PERSON);
  const differs = (one: RuleValues, other: RuleValues) =>
    game.options.some(
      ({ field, choices }) => (one[field] ?? choices[0]?.[0]) !== (other[field] ?? choices[0]?.[0]),
    );
  const preset = game.presets.find(([values]) => !differs(values, rules))?.[0];
  const presets: Game["presets"] = preset
    ? game.presets
    : [...game.presets, [rules, texts.ownRules]];
  const submit = (event: Event) => {
    event.preventDefault();
    rememberSetup(game, setup);
    run((signal) => openTable(session, game, setup, signal));
  };
  return (
    <Page title={texts.title(game.title)}>
      <form class="panel" onSubmit={submit}>
        <fieldset>
          <legend>{texts.players}</legend>
          <Select
            label={texts.seats}
            choices={sizes}
            value={others.length + 1}
            onChange={(seats) => change({ others: resized(others, seats) })}
          />
          {others.map((sitter, index) => (
            <Select
              key={index}
              label={(rules.teams && index % 2 ? texts.partner : texts.seat)(index + 2)}
              choices={SITTERS}
              value={sitter}
              onChange={(sitter) => change({ others: others.with(index, sitter) })}
            />
          ))}
        </fieldset>
        {!game.isPlain && (
          <fieldset>
            <legend>{texts.rules}</legend>
            <Select
              label={texts.preset}
              choices={presets}
              value={preset ?? rules}
              onChange={setRules}
            />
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
        )}
        <fieldset>
          <legend>{texts.table}</legend>
          <Select
            label={texts.clock}
            choices={CLOCKS}
            value={setup.moveSeconds}
            onChange={(moveSeconds) => change({ moveSeconds })}
          />
          <Select
            label={texts.openTo}
            choices={[
              [false, texts.anybody],
              [true, texts.invited],
            ]}
            value={setup.inviteOnly}
            onChange={(inviteOnly) => change({ inviteOnly })}
          />
          <Select
            label={texts.hints}
            choices={[
              [true, texts.hintsOn],
              [false, texts.hintsOff],
            ]}
            value={setup.hints}
            onChange={(hints) => change({ hints })}
          />
          {mayBeRated && (
            <Select
              label={texts.friendly}
              choices={NO_OR_YES}
              value={setup.unrated}
              onChange={(unrated) => change({ unrated: !!unrated })}
            />
          )}
          {canSign() && (
            <Select
              label={texts.signedPlay}
              choices={NO_OR_YES}
              value={setup.signedPlay}
              onChange={(signedPlay) => change({ signedPlay: !!signedPlay })}
            />
          )}
        </fieldset>
        {setup.signedPlay && <p class="fine">{texts.aboutSignedPlay}</p>}
        <p role="status">
          {mayBeRated && !setup.unrated ? texts.willBeRated : texts.willBeUnrated}
        </p>
        <Problem text={error} />
        <div class="row">
          <button type="submit" class="primary">
            {busy ? texts.opening : texts.open}
          </button>
          <Help game={game} rules={rules} />
        </div>
      </form>
    </Page>
  );
}
