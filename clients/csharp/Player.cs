// A player that joins a match, plays at random, and prints each version that it sees.
// Copy the folder Kozyr/ into your game, and use it as this does.
//
//   KOZYR_SERVER=127.0.0.1:8080 KOZYR_MATCH=... dotnet run
//
// It is a new guest, unless you set KOZYR_TOKEN, a guest's KOZYR_REFRESH_TOKEN, or both.
using System;
using System.Linq;
using System.Text.Json.Nodes;
using System.Threading.Tasks;
using Kozyr;

static class Player
{
    static readonly Random Dice = new();

    static async Task<int> Main()
    {
        var matchId = Setting("KOZYR_MATCH");
        try
        {
            using var client = await SignIn(Setting("KOZYR_SERVER"));
            Console.CancelKeyPress += (_, press) =>
            {
                press.Cancel = true;
                client.Dispose();
            };
            await Play(client, matchId);
            return 0;
        }
        catch (Refusal refusal)
        {
            Console.Error.WriteLine($"{refusal.Message} ({refusal.Reason})");
            return 1;
        }
    }

    static string Setting(string name) =>
        Environment.GetEnvironmentVariable(name) ?? throw new ArgumentException($"Set {name}.");

    static async Task<Client> SignIn(string server)
    {
        var token = Environment.GetEnvironmentVariable("KOZYR_TOKEN");
        var refreshToken = Environment.GetEnvironmentVariable("KOZYR_REFRESH_TOKEN");
        if (token != null && refreshToken == null) return new Client(server, token);
        refreshToken ??= await Guest.SignIn(server, "C#");
        return new Client(server, token, () => Guest.FetchToken(server, refreshToken));
    }

    static async Task Play(Client client, string matchId)
    {
        await client.Join(matchId);
        var ownVersion = 0; // an update from before the player's last move needs no answer
        await foreach (var update in client.Watch(matchId, afterVersion: 0))
        {
            Show(update);
            var version = (int)update["version"];
            if (update["moves"] is not JsonArray moves || !IsAwaited(update) || version < ownVersion) continue;
            // The server lists the legal moves ready to send, so this plays any game.
            ownVersion = await client.TryPlay(matchId, moves[Dice.Next(moves.Count)], version) ?? ownVersion;
        }
    }

    static bool IsAwaited(JsonNode update) =>
        update["waitingOn"] is JsonArray seats && seats.Any(seat => (int)seat == (int)update["seat"]);

    static void Show(JsonNode update)
    {
        var bytes = Convert.FromBase64String((string)update["hash"]);
        var hash = string.Concat(bytes.Select(b => b.ToString("x2")));
        Console.WriteLine(new JsonObject { ["version"] = (int)update["version"], ["hash"] = hash }.ToJsonString());
    }
}
