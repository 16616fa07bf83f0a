import type { Game } from "../games/game";
import { Dialog } from "./dialog";

export function Help({ game, variants = [] }: { game: Game; variants?: string[] }) {
  return (
    <Dialog opener="How to play" title={`How to play ${game.title}`}>
      <ol>
        {game.howToPlay.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
      {variants.length > 0 && <p>At this table: {variants.join(" · ")}</p>}
      <p class="fine">
        The cards that you can play are raised. Pick some, then press the button above your hand, or
        drag one onto the table. By keyboard, <kbd>←</kbd> and <kbd>→</kbd> move along the hand,{" "}
        <kbd>Space</kbd> picks a card, and <kbd>Enter</kbd> plays. <kbd>Tab</kbd> reaches every
        button.
      </p>
    </Dialog>
  );
}
