import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { useTitle } from "../device/title";
import { GAMES } from "../games";
import { t } from "../language";
import { links } from "../routes";
import { Alerts } from "./alerts";
import { Settings } from "./settings";

/** What the first page is called, and the links at the top of every page. */
export const Navigation = createContext({
  home: t.navigation.home,
  links: {
    [t.navigation.history]: links.history,
    [t.navigation.leaderboard]: links.leaderboard(GAMES[0]?.name ?? ""),
    [t.navigation.profile]: links.profile,
  },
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
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [location.hash]);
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
        <Settings />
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
export function Pending({ error, children }: { error?: string; children?: ComponentChildren }) {
  const { home } = useContext(Navigation);
  return (
    <Page title={error ? t.errors.title : ""}>
      {error ? (
        <>
          <Problem text={error} />
          <div class="row">
            <button type="button" onClick={() => location.reload()}>
              {t.common.tryAgain}
            </button>
            <a class="button" href={links.home}>
              {home}
            </a>
          </div>
          {children}
        </>
      ) : (
        <p class="loading" role="status">
          {t.common.loading}
        </p>
      )}
    </Page>
  );
}
