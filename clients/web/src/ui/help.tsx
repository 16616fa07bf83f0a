import type { Game, RuleValues } from "../games/game";
import { t } from "../language";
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
    <Dialog opener={t.help.opener} icon="help" title={t.help.title(game.title)}>
      <ol>
        {game.howToPlay(rules).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
      {variants.length > 0 && (
        <p>
          {t.help.here} {variants.join(" · ")}
        </p>
      )}
      {houseRules.map(({ field, label, help }) => (
        <p key={field}>
          <strong>{label}.</strong> {help}
        </p>
      ))}
      <p class="fine">{t.help.controls}</p>
    </Dialog>
  );
}
