import type { Game, RuleValues } from "../games/game";
import { Dialog } from "./dialog";

interface Props {
  game: Game;
  rules?: RuleValues;
  variants?: string[];
}

export function Help({ game, rules = {}, variants = [] }: Props) {
  const houseRules = game.options.filter(
    ({ field, choices, help }) => help && rules[field] && rules[field] !== choices[0]?.[0],
  );
  return (
    <Dialog opener="How to play" title={`How to play ${game.title}`}>
      <ol>
        {game.howToPlay(rules).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
      {variants.length > 0 && <p>At this table: {variants.join(" · ")}</p>}
      {houseRules.map(({ field, label, help }) => (
        <p key={field}>
          <strong>{label}.</strong> {help}
        </p>
      ))}
      <p class="fine">
        The cards that you can play are raised. Pick some, then press the button above your hand, or
        drag one onto the table. By keyboard, <kbd>←</kbd> and <kbd>→</kbd> move along the hand,{" "}
        <kbd>Space</kbd> picks a card, and <kbd>Enter</kbd> plays. <kbd>Tab</kbd> reaches every
        button.
      </p>
    </Dialog>
  );
}
