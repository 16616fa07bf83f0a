// A Kozyr player on .NET's standard library alone, over the JSON WebSocket. It joins a match, plays
// at random, and prints each version that it sees. Put your own game in Show and ChooseMove.
//
//   KOZYR_SERVER=127.0.0.1:8080 KOZYR_TOKEN=... KOZYR_MATCH=... dotnet run
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Threading;
using System.Threading.Tasks;

static class Game
{
    static readonly Random Dice = new();

    static Task Main() =>
        new Player(Setting("KOZYR_SERVER"), Setting("KOZYR_TOKEN"), Setting("KOZYR_MATCH")).Play();

    static string Setting(string name) =>
        Environment.GetEnvironmentVariable(name) ?? throw new ArgumentException($"Set {name}.");

    public static void Show(JsonNode update)
    {
        var bytes = Convert.FromBase64String((string)update["hash"]);
        var hash = string.Concat(bytes.Select(b => b.ToString("x2")));
        Console.WriteLine(JsonSerializer.Serialize(new { version = update["version"], hash }));
    }

    // The server lists the legal moves ready to send, so this plays any game.
    public static JsonNode ChooseMove(JsonArray moves) => moves[Dice.Next(moves.Count)];
}

sealed class Refusal : Exception
{
    const int Unavailable = 14; // the gRPC status

    public Refusal(JsonNode fields) : base($"{fields["message"]} ({fields["reason"]})")
    {
        var delay = (string)fields["retryDelay"]; // such as "0.250s"
        IsTransient = delay != null || (int)fields["code"] == Unavailable;
        RetryDelay = TimeSpan.FromSeconds(double.Parse(delay?.TrimEnd('s') ?? "0", CultureInfo.InvariantCulture));
    }

    public bool IsTransient { get; }
    public TimeSpan RetryDelay { get; }
}

sealed class Player
{
    const int JoinTag = 1, WatchTag = 2, PlayTag = 3;
    static readonly TimeSpan Patience = TimeSpan.FromSeconds(10), GiveUpAfter = TimeSpan.FromMinutes(1);

    // What a legal move may be told when another seat has moved first.
    static readonly string[] LostRaces =
    {
        "STALE_MOVE", "MATCH_OVER", "NOT_YOUR_TURN", "MOVE_NOT_ALLOWED",
        "CARD_NOT_HELD", "NO_SUCH_TARGET", "TOO_MANY_CARDS",
    };

    readonly string server, token, matchId;
    readonly Stopwatch sinceProgress = new();
    ClientWebSocket socket;

    // A command is kept until it is answered, and sent again with the same request id after a cut.
    // So it takes effect once.
    object join, move;

    JsonNode latest = new JsonObject { ["version"] = 0 }; // the last update, after which a new watch resumes
    int answered; // the version up to which no move is owed

    // The server is its HTTP port, as HOST:PORT or wss://HOST:PORT.
    public Player(string server, string token, string matchId)
    {
        (this.server, this.token, this.matchId) = (server, token, matchId);
        join = new { matchId, requestId = RandomBytes(12), seed = RandomBytes(32) };
    }

    bool IsOver => (string)latest["status"] is "STATUS_FINISHED" or "STATUS_ABORTED";

    public async Task Play()
    {
        var pause = 100; // milliseconds, at the most
        while (!IsOver)
        {
            try
            {
                using (socket = new ClientWebSocket()) await ConnectAndPlay();
            }
            catch (Exception error) when (IsTransient(error) && sinceProgress.Elapsed < GiveUpAfter)
            {
                pause = sinceProgress.IsRunning ? Math.Min(2 * pause, 3000) : 100;
                sinceProgress.Start();
                var asked = (error as Refusal)?.RetryDelay ?? TimeSpan.Zero;
                await Task.Delay(asked + TimeSpan.FromMilliseconds(RandomNumberGenerator.GetInt32(pause)));
            }
        }
    }

    static bool IsTransient(Exception error) =>
        error is WebSocketException or IOException or OperationCanceledException or Refusal { IsTransient: true };

    async Task ConnectAndPlay()
    {
        var origin = server.Contains("://") ? server : $"ws://{server}";
        socket.Options.AddSubProtocol("kozyr.v1.json");
        using (var timeout = new CancellationTokenSource(Patience))
            await socket.ConnectAsync(new Uri($"{origin}/kozyr.v1.MatchService/Session?match={matchId}"), timeout.Token);
        await Send(new { token });
        await (join == null ? Resume() : Command(new { tag = JoinTag, join }));
        while (!IsOver)
        {
            var response = await ReceiveUnlessDead();
            if (response["refusal"] is JsonNode refusal) throw new Refusal(refusal);
            foreach (var reply in response["replies"]?.AsArray() ?? new JsonArray()) await Take(reply);
            await MoveIfOwed();
        }
    }

    async Task Resume()
    {
        var watch = new { matchId, listMoves = true, afterVersion = latest["version"], afterHash = latest["hash"] };
        await Command(new { tag = WatchTag, watch });
        if (move != null) await Command(new { tag = PlayTag, play = move });
    }

    async Task Take(JsonNode reply)
    {
        var tag = (int)reply["tag"];
        if (reply["refusal"] is JsonNode refusal)
        {
            var reason = (string)refusal["reason"];
            if (!(tag == PlayTag ? LostRaces.Contains(reason) : reason == "ALREADY_SEATED")) throw new Refusal(refusal);
        }
        sinceProgress.Reset();
        if (tag == JoinTag)
        {
            join = null;
            await Resume();
        }
        else if (tag == PlayTag)
        {
            answered = Math.Max(answered, ((int?)reply["played"]?["version"] ?? 0) - 1);
            move = null;
        }
        else if (reply["update"] is JsonNode update)
        {
            Game.Show(latest = update);
        }
    }

    async Task MoveIfOwed()
    {
        if (latest["legal"] == null || move != null || (int)latest["version"] <= answered) return;
        if (latest["waitingOn"].AsArray().All(seat => (int)seat != (int)latest["seat"])) return;
        answered = (int)latest["version"];
        move = new { matchId, requestId = RandomBytes(12), seenVersion = answered, move = Game.ChooseMove(latest["moves"].AsArray()) };
        await Command(new { tag = PlayTag, play = move });
    }

    // The server answers a token at once, so sending one tells a quiet table from a dead connection.
    async Task<JsonNode> ReceiveUnlessDead()
    {
        using var timeout = new CancellationTokenSource(Patience + Patience);
        var receiving = Receive(timeout.Token);
        if (await Task.WhenAny(receiving, Task.Delay(Patience)) != receiving) await Send(new { token });
        return await receiving;
    }

    async Task<JsonNode> Receive(CancellationToken timeout)
    {
        using var message = new MemoryStream();
        var buffer = new byte[4096];
        WebSocketReceiveResult part;
        do
        {
            part = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), timeout);
            if (part.MessageType == WebSocketMessageType.Close) throw new IOException("The session was closed");
            message.Write(buffer, 0, part.Count);
        } while (!part.EndOfMessage);
        return JsonNode.Parse(message.ToArray());
    }

    Task Command(object command) => Send(new { commands = new[] { command } });

    Task Send(object request)
    {
        var bytes = new ArraySegment<byte>(JsonSerializer.SerializeToUtf8Bytes(request));
        return socket.SendAsync(bytes, WebSocketMessageType.Text, true, CancellationToken.None);
    }

    static string RandomBytes(int count)
    {
        var bytes = new byte[count];
        RandomNumberGenerator.Fill(bytes);
        return Convert.ToBase64String(bytes);
    }
}
