import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { gameNamed } from "./games";
import { InboxContext, useInboxOf } from "./inbox";
import { History } from "./pages/history";
import { Home } from "./pages/home";
import { Leaderboard } from "./pages/leaderboard";
import { AllMatches, LISTS } from "./pages/lists";
import { MatchPage } from "./pages/match";
import { NewTable } from "./pages/new-table";
import { QuickMatch } from "./pages/quick-match";
import { ReplayPage } from "./pages/replay";
import { useRoute } from "./routes";
import { type Session, SessionContext, signIn } from "./session";
import { useLoaded } from "./ui/hooks";
import { Pending } from "./ui/page";
import { sentenceOf } from "./ui/text";

function App() {
  const route = useRoute();
  const { value: session, error } = useLoaded(signIn, []);
  return session ? <SignedIn session={session} route={route} /> : <Pending error={error} />;
}

function SignedIn({ session, route }: { session: Session; route: string[] }) {
  // The key ends the last screen, and with it its watches and whatever it was waiting for.
  return (
    <SessionContext.Provider value={session}>
      <InboxContext.Provider value={useInboxOf(session.client)}>
        <Routed key={route.slice(0, 2).join("/")} route={route} />
      </InboxContext.Provider>
    </SessionContext.Provider>
  );
}

function Routed({ route: [page = "", subject = "", inviteCode] }: { route: string[] }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  if (error) return <Pending error={sentenceOf(error)} />;
  const game = gameNamed(subject);
  if (page === "") return <Home />;
  if (page === "match") return <MatchPage matchId={subject} inviteCode={inviteCode} />;
  if (page === "replay") return <ReplayPage matchId={subject} />;
  if (page === "new" && game) return <NewTable game={game} />;
  if (page === "quick" && game) return <QuickMatch game={game} />;
  if (page === "leaderboard" && game) return <Leaderboard game={game} />;
  if (page === "list" && Object.hasOwn(LISTS, subject))
    return <AllMatches kind={subject as keyof typeof LISTS} />;
  if (page === "history") return <History />;
  return <Pending error="There is no such page." />;
}

render(<App />, document.getElementById("app") as HTMLElement);
