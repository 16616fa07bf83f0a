import { InboxItem_Kind } from "@kozyr/client";
import { type ComponentChildren, render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { wearPlatformColours } from "./device/embedding";
import { becomeInstallable } from "./device/install";
import { allowSounds } from "./device/sounds";
import { useTurnSignal } from "./device/title";
import { GAMES, gameNamed } from "./games";
import { InboxContext, useInboxOf, useNewsElsewhere } from "./inbox";
import { t } from "./language";
import { Lesson } from "./lessons/lesson";
import { History } from "./pages/history";
import { Home } from "./pages/home";
import { Leaderboard } from "./pages/leaderboard";
import { AllMatches, KINDS } from "./pages/lists";
import { MatchPage } from "./pages/match";
import { NewTable } from "./pages/new-table";
import { Profile } from "./pages/profile";
import { QuickMatch } from "./pages/quick-match";
import { ReplayPage } from "./pages/replay";
import { links, useRoute } from "./routes";
import { type Session, SessionContext, signIn } from "./session";
import { useLoaded } from "./ui/hooks";
import { Pending } from "./ui/page";
import { sentenceOf } from "./ui/text";

function App() {
  const route = useRoute();
  const { value: session, error } = useLoaded(signIn, []);
  // The key ends the last screen, and with it its watches and whatever it was waiting for.
  const screen = <Routed key={route.slice(0, 2).join("/")} route={route} />;
  if (session) return <SignedIn session={session}>{screen}</SignedIn>;
  if (!error) return <Pending />;
  // The lessons need no server.
  if (route[0] === "learn") return screen;
  return (
    <Pending error={error}>
      {GAMES.map(({ name, title }) => (
        <a key={name} class="button" href={links.lesson(name)}>
          {t.lesson.title(title)}
        </a>
      ))}
    </Pending>
  );
}

function SignedIn({ session, children }: { session: Session; children: ComponentChildren }) {
  return (
    <SessionContext.Provider value={session}>
      <InboxContext.Provider value={useInboxOf(session.client)}>
        <TurnsElsewhere />
        {children}
      </InboxContext.Provider>
    </SessionContext.Provider>
  );
}

function TurnsElsewhere() {
  useTurnSignal(useNewsElsewhere().some(({ kind }) => kind === InboxItem_Kind.YOUR_TURN));
  return null;
}

function Routed({ route: [page = "", subject = "", detail] }: { route: string[] }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  if (error) return <Pending error={sentenceOf(error)} />;
  const game = gameNamed(subject);
  const list = KINDS.find((kind) => kind === subject);
  if (page === "") return <Home />;
  if (page === "match") return <MatchPage matchId={subject} inviteCode={detail} />;
  if (page === "replay") return <ReplayPage matchId={subject} reviewed={detail === "review"} />;
  if (page === "new" && game) return <NewTable game={game} />;
  if (page === "quick" && game) return <QuickMatch game={game} />;
  if (page === "learn" && game) return <Lesson game={game} />;
  if (page === "leaderboard" && game) return <Leaderboard game={game} />;
  if (page === "list" && list) return <AllMatches kind={list} />;
  if (page === "history") return <History />;
  if (page === "profile") return <Profile />;
  return <Pending error={t.errors.noPage} />;
}

wearPlatformColours();
allowSounds();
becomeInstallable();
render(<App />, document.getElementById("app") as HTMLElement);
