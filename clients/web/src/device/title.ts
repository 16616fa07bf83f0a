/** The page's title, which also tells of the player's turn while they look at another tab. */
import { useLayoutEffect } from "preact/hooks";
import { t } from "../language";
import { tellPlatform } from "./embedding";
import { chime } from "./sounds";

let page = "";
let turnsDue = 0;

function show(): void {
  document.title = [turnsDue > 0 ? `● ${t.turn.yours}` : page, "Kozyr"].filter(Boolean).join(" · ");
  tellPlatform({
    type: "kozyr:state",
    title: document.title,
    yourTurn: turnsDue > 0,
    hash: location.hash,
  });
}

// These are layout effects, because other effects wait for a paint, and a hidden page has none.

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    page = title;
    show();
  }, [title, location.hash]);
}

export function useTurnSignal(isDue: boolean): void {
  useLayoutEffect(() => {
    if (!isDue) return;
    turnsDue++;
    show();
    void chime();
    return () => {
      turnsDue--;
      show();
    };
  }, [isDue]);
}
