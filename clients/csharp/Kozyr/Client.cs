using System;
using System.Collections.Generic;
using System.Security.Cryptography;
using System.Text.Json.Nodes;
using System.Threading.Tasks;

namespace Kozyr
{
    /// <summary>One player's connection, which outlasts cuts, restarts of the server and its own tokens.</summary>
    public sealed class Client : IDisposable
    {
        readonly Uri origin;
        readonly Func<Task<string>> fetchToken;
        readonly object gate = new();
        string token;
        Session session;
        bool isClosed;

        /// <param name="server">The HTTP port, as HOST:PORT or https://HOST.</param>
        /// <param name="fetchToken">Called whenever there is no token or it has expired. If it throws, it is tried again.</param>
        public Client(string server, string token = null, Func<Task<string>> fetchToken = null)
        {
            if (token == null && fetchToken == null) throw new ArgumentException("Give token or fetchToken.");
            (origin, this.token, this.fetchToken) = (Session.OriginOf(server), token, fetchToken);
        }

        /// <summary>Takes a seat, unless the player has one.</summary>
        public async Task Join(string matchId)
        {
            try { await Call("join", new JsonObject { ["matchId"] = matchId, ["seed"] = RandomBytes(32) }); }
            catch (Refusal refusal) when (refusal.Reason == "ALREADY_SEATED") { }
        }

        /// <summary>Makes one of an update's moves. Gives the new version, or null if another seat was quicker.</summary>
        public async Task<int?> TryPlay(string matchId, JsonNode move, int seenVersion)
        {
            var request = new JsonObject { ["matchId"] = matchId, ["move"] = move.DeepClone(), ["seenVersion"] = seenVersion };
            try { return (int)(await Call("play", request))["played"]["version"]; }
            catch (Refusal refusal) when (refusal.IsLostRace) { return null; }
        }

        /// <summary>
        /// Sends a command, such as "reclaimSeat", until it is answered. Every attempt has the same
        /// request id, so it takes effect once.
        /// </summary>
        public async Task<JsonNode> Call(string kind, JsonObject request)
        {
            request = request.DeepClone().AsObject();
            request["requestId"] ??= RandomBytes(12);
            var backoff = new Backoff();
            while (true)
            {
                try { await foreach (var reply in Ask(kind, request)) return reply; }
                catch (Exception error) when (!isClosed && RetryDelay(error, backoff) is TimeSpan delay)
                {
                    await backoff.Pause(delay);
                }
            }
        }

        /// <summary>
        /// Gives each version once and in order, until the match is over or the client is disposed.
        /// Without afterVersion, it begins with the latest.
        /// </summary>
        public async IAsyncEnumerable<JsonNode> Watch(string matchId, int? afterVersion = null)
        {
            var request = new JsonObject { ["matchId"] = matchId, ["listMoves"] = true, ["afterVersion"] = afterVersion };
            var backoff = new Backoff();
            while (!isClosed)
            {
                await using var replies = Ask("watch", request).GetAsyncEnumerator();
                while (await NextOrPause(replies, backoff) is JsonNode reply)
                {
                    if (reply["watchEnded"] != null) yield break;
                    backoff = new Backoff(); // even at a quiet table, a watch is told who is present
                    if (reply["update"] is not JsonNode update) continue;
                    request["afterVersion"] = (int)update["version"];
                    request["afterHash"] = (string)update["hash"];
                    yield return update;
                    if ((string)update["status"] is "STATUS_FINISHED" or "STATUS_ABORTED") yield break;
                }
            }
        }

        /// <summary>Ends the watches. A call that is still unanswered throws.</summary>
        public void Dispose()
        {
            lock (gate) isClosed = true;
            session?.End(new ObjectDisposedException(nameof(Client)));
        }

        // Gives null if the watch was cut off. C# cannot yield inside a try that has a catch.
        async Task<JsonNode> NextOrPause(IAsyncEnumerator<JsonNode> replies, Backoff backoff)
        {
            try { return await replies.MoveNextAsync() ? replies.Current : null; }
            catch (Exception) when (isClosed) { }
            catch (Exception error) when (RetryDelay(error, backoff) is TimeSpan delay) { await backoff.Pause(delay); }
            return null;
        }

        async IAsyncEnumerable<JsonNode> Ask(string kind, JsonObject request)
        {
            await foreach (var reply in OpenSession((string)request["matchId"]).Ask(kind, request)) yield return reply;
        }

        Session OpenSession(string matchId)
        {
            lock (gate)
            {
                if (isClosed) throw new ObjectDisposedException(nameof(Client));
                if (session is { Failure: null }) return session;
                if (NeedsNewToken(session?.Failure)) token = null;
                var url = new UriBuilder(origin)
                {
                    Scheme = origin.Scheme.Replace("http", "ws"),
                    Path = "/kozyr.v1.MatchService/Session",
                    Query = $"match={matchId}", // by which a proxy chooses the node
                };
                return session = new Session(url.Uri, CurrentToken());
            }
        }

        async Task<string> CurrentToken() => token ??= await fetchToken();

        bool NeedsNewToken(Exception error) => error is Refusal { Reason: "TOKEN_EXPIRED" } && fetchToken != null;

        // Gives null if another attempt would not help.
        TimeSpan? RetryDelay(Exception error, Backoff backoff)
        {
            if (backoff.IsSpent) return null;
            return error is Refusal refusal && !NeedsNewToken(refusal) ? refusal.RetryDelay : TimeSpan.Zero;
        }

        static string RandomBytes(int count)
        {
            var bytes = new byte[count];
            RandomNumberGenerator.Fill(bytes);
            return Convert.ToBase64String(bytes).Replace('+', '-').Replace('/', '_');
        }
    }
}
