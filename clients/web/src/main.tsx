import { InboxItem_Kind } from "@kozyr/client";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { wearPlatformColours } from "./device/embedding";
import { becomeInstallable } from "./device/install";
import { guardPresses } from "./device/presses";
import { reloadOnceServed } from "./device/reloading";
import { allowSounds } from "./device/sounds";
import { joinTelegram } from "./device/telegram";
import { useTurnSignal } from "./device/title";
import { GAMES, gameNamed } from "./games";
import { InboxContext, useInboxOf, useNewsElsewhere } from "./inbox";
import { t } from "./language";
import { Home } from "./pages/home";
import { AllMatches, KINDS } from "./pages/lists";
import { MatchPage } from "./pages/match";
import { PoolPage, QuickMatch } from "./pages/quick-match";
import { links, useRoute } from "./routes";
import { type Session, SessionContext, signIn } from "./session";
import { useLoaded } from "./ui/hooks";
import { Pending } from "./ui/page";
import { sentenceOf } from "./ui/text";

function App() {
  const route = useRoute();
  const { value: session, error } = useLoaded(signIn, []);
  const needsNoServer = route[0] === "learn";
  return (
    <SessionContext.Provider value={session as Session}>
      <InboxContext.Provider value={useInboxOf(session?.client)}>
        <TurnsElsewhere />
        {session || needsNoServer ? (
          // The key ends the last screen, and with it its watches and whatever it was waiting for.
          <Routed key={route.slice(0, 2).join("/")} route={route} />
        ) : (
          <Pending error={error}>
            {GAMES.map(({ name, title }) => (
              <a key={name} class="button" href={links.lesson(name)}>
                {t.lesson.title(title)}
              </a>
            ))}
          </Pending>
        )}
      </InboxContext.Provider>
    </SessionContext.Provider>
  );
}

function TurnsElsewhere() {
  useTurnSignal(useNewsElsewhere().some(({ kind }) => kind === InboxItem_Kind.YOUR_TURN));
  return null;
}

function Routed({ route }: { route: string[] }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  if (error) return <Pending error={sentenceOf(error)} />;
  const [page = "", subject = "", detail] = route;
  const list = KINDS.find((kind) => kind === subject);
  if (page === "") return <Home />;
  if (page === "match") return <MatchPage matchId={subject} inviteCode={detail} />;
  if (page === "quick" && subject) return <QuickMatch game={gameNamed(subject)} />;
  if (page === "pool") return <PoolPage encodedName={subject} />;
  if (page === "list" && list) return <AllMatches kind={list} />;
  return <OnDemand route={route} />;
}

function OnDemand({ route }: { route: string[] }) {
  const { value: pages, error } = useLoaded(
    (signal) =>
      import("./pages/on-demand").catch((error) => {
        void reloadOnceServed(error, signal);
        throw new Error(t.errors.noServer);
      }),
    [],
  );
  return pages ? <pages.Routed route={route} /> : <Pending error={error} />;
}

joinTelegram();
guardPresses();
wearPlatformColours();
allowSounds();
becomeInstallable();
render(<App />, document.getElementById("app") as HTMLElement);
