import { render } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { guardPresses } from "../device/presses";
import { isErased } from "../names";
import { go, useRoute } from "../routes";
import { SessionContext } from "../session";
import { useLoaded } from "../ui/hooks";
import { Navigation, Page, Pending, Problem } from "../ui/page";
import { sentenceOf } from "../ui/text";
import { links } from "./links";
import { Deals } from "./pages/deals";
import { Holds } from "./pages/holds";
import { MatchPage } from "./pages/match";
import { Pairs } from "./pages/pairs";
import { PlayerPage } from "./pages/player";
import { Players } from "./pages/players";
import { Reports } from "./pages/reports";
import { Search } from "./pages/search";
import { TournamentPage, Tournaments } from "./pages/tournaments";
import { Webhooks } from "./pages/webhooks";
import { IsPlatform, keepToken, signIn, takeToken } from "./sign-in";

const HOME = "All matches";

function Console() {
  const route = useRoute();
  const [token, setToken] = useState(takeToken);
  const use = (token: string) => {
    keepToken(token);
    setToken(takeToken());
  };
  useEffect(() => {
    setToken(takeToken());
    if (route[0] !== "sign-out") return;
    use("");
    go("#/", true);
  }, [location.hash]);
  return (
    <Navigation.Provider value={{ home: HOME, links: {} }}>
      {token ? (
        <SignedIn key={token} token={token} route={route} onToken={use} />
      ) : (
        <SignIn onToken={use} />
      )}
    </Navigation.Provider>
  );
}

interface Props {
  token: string;
  route: string[];
  onToken(token: string): void;
}

function SignedIn({ token, route, onToken }: Props) {
  const { value, error } = useLoaded((signal) => signIn(token, signal), []);
  if (error) return <SignIn onToken={onToken} error={error} />;
  if (!value) return <Pending />;
  const pages = {
    Matches: "#/",
    Deals: links.deals,
    Pairs: links.pairs,
    Reports: links.reports,
    Holds: links.holds(),
    Tournaments: links.tournaments,
    ...(value.isPlatform && { Webhooks: links.webhooks }),
    "Sign out": links.signOut,
  };
  return (
    <Navigation.Provider value={{ home: HOME, links: pages }}>
      <SessionContext.Provider value={{ client: value.client, playerId: "", policy: {} }}>
        <IsPlatform.Provider value={value.isPlatform}>
          <Routed key={route.join("/")} route={route} />
        </IsPlatform.Provider>
      </SessionContext.Provider>
    </Navigation.Provider>
  );
}

function SignIn({ onToken, error }: { onToken(token: string): void; error?: string }) {
  const [token, setToken] = useState("");
  return (
    <Page title="Sign in to the console">
      <Problem text={error} />
      <p>
        Open the link that <code>kozyr console</code> prints, or paste the token of an auditor, a
        backend or a platform.
      </p>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          onToken(token);
        }}
      >
        <label>
          Token
          <input
            type="password"
            autocomplete="off"
            required
            onInput={({ currentTarget }) => setToken(currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </Page>
  );
}

function Routed({ route }: { route: string[] }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  return error ? <Pending error={sentenceOf(error)} /> : <Chosen route={route} />;
}

function Chosen({ route: [page = "", encoded = ""] }: { route: string[] }) {
  const subject = decodeURIComponent(encoded);
  if (page === "" || page === "search") return <Search query={new URLSearchParams(subject)} />;
  if (page === "replay") return <MatchPage matchId={subject} />;
  if (page === "player" && isErased(subject))
    return <Pending error="This player has been erased." />;
  if (page === "player") return <PlayerPage playerId={subject} />;
  if (page === "deals") return <Deals />;
  if (page === "pairs") return <Pairs playerIds={new URLSearchParams(subject).getAll("player")} />;
  if (page === "players") return <Players name={subject} />;
  if (page === "holds") return <Holds holdId={subject} />;
  if (page === "tournaments") return <Tournaments />;
  if (page === "tournament") return <TournamentPage tournamentId={subject} />;
  if (page === "reports") return <Reports />;
  if (page === "webhooks") return <Webhooks />;
  return <Pending error={page === "sign-out" ? undefined : "There is no such page."} />;
}

guardPresses();
render(<Console />, document.getElementById("app") as HTMLElement);
