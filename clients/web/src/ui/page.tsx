import type { ComponentChildren } from "preact";
import { GAMES } from "../games";
import { links } from "../routes";
import { useTitle } from "./hooks";

export function Logo() {
  return (
    <a class="logo" href={links.home} aria-label="Kozyr: all games">
      <img src="icon.svg" alt="" />
      <span>Kozyr</span>
    </a>
  );
}

/** Every screen but the table. */
export function Page({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="page">
      <header class="bar">
        <Logo />
        <nav>
          <a href={links.history}>History</a>
          <a href={links.leaderboard(GAMES[0]?.name ?? "")}>Leaderboard</a>
        </nav>
      </header>
      <main>
        {title && <h1>{title}</h1>}
        {children}
      </main>
    </div>
  );
}

export function Problem({ text }: { text?: string }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

/** A screen that is still loading, or never will. */
export function Pending({ error }: { error?: string }) {
  return (
    <Page title={error ? "That did not work" : ""}>
      {error ? (
        <>
          <Problem text={error} />
          <div class="row">
            <button type="button" onClick={() => location.reload()}>
              Try again
            </button>
            <a class="button" href={links.home}>
              All games
            </a>
          </div>
        </>
      ) : (
        <p class="loading" role="status">
          Loading…
        </p>
      )}
    </Page>
  );
}
