import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { GAMES } from "../games";
import { links } from "../routes";
import { Alerts } from "./alerts";
import { useTitle } from "./hooks";

/** What the first page is called, and the links at the top of every page. */
export const Navigation = createContext({
  home: "All games",
  links: { History: links.history, Leaderboard: links.leaderboard(GAMES[0]?.name ?? "") } as Record<
    string,
    string
  >,
});

export function Logo() {
  const { home } = useContext(Navigation);
  return (
    <a class="logo" href={links.home} aria-label={`Kozyr: ${home.toLowerCase()}`}>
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
          {Object.entries(useContext(Navigation).links).map(([label, link]) => (
            <a key={link} href={link}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <Alerts />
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
  const { home } = useContext(Navigation);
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
              {home}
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
