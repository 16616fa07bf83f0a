using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

namespace Kozyr
{
    /// <summary>One WebSocket, until it fails. It never reconnects.</summary>
    sealed class Session
    {
        public static readonly TimeSpan AttemptTime = TimeSpan.FromSeconds(10);
        static readonly TimeSpan QuietTime = TimeSpan.FromSeconds(2.5), AnswerTime = TimeSpan.FromSeconds(2);

        readonly ClientWebSocket socket = new();
        readonly Channel<string> outbox = Channel.CreateUnbounded<string>();
        readonly ConcurrentDictionary<int, Channel<JsonNode>> inboxes = new(); // by tag
        readonly CancellationTokenSource ended = new();
        Exception failure;
        int lastTag;

        public Session(Uri url, Task<string> token) => _ = EndOnFailure(Run(url, token));

        /// <summary>Why it has ended, if it has.</summary>
        public Exception Failure => failure;

        /// <summary>The server's HTTP port, from HOST:PORT or a URL.</summary>
        public static Uri OriginOf(string server) =>
            new(server.Contains("://") ? Regex.Replace(server, "^ws", "http") : $"http://{server}");

        /// <summary>Sends a command, and gives its replies. A refusal or a failure is thrown.</summary>
        public async IAsyncEnumerable<JsonNode> Ask(string kind, JsonObject request)
        {
            var tag = Interlocked.Increment(ref lastTag);
            var inbox = inboxes[tag] = Channel.CreateUnbounded<JsonNode>();
            using var onEnd = ended.Token.Register(() => inbox.Writer.TryComplete(failure));
            Post(tag, kind, request.DeepClone());
            try
            {
                await foreach (var reply in inbox.Reader.ReadAllAsync())
                    yield return reply["refusal"] is JsonNode refusal ? throw Refusal.FromJson(refusal) : reply;
            }
            finally
            {
                inboxes.TryRemove(tag, out _);
                if (kind == "watch") Post(tag, "unwatch", new JsonObject());
            }
        }

        public void End(Exception cause)
        {
            if (Interlocked.CompareExchange(ref failure, cause, null) != null) return;
            ended.Cancel();
            socket.Dispose();
        }

        async Task Run(Uri url, Task<string> token)
        {
            var signIn = new JsonObject { ["token"] = await Within(AttemptTime, token) }.ToJsonString();
            var response = await Within(AttemptTime, Open(url, signIn));
            while (true)
            {
                Deliver(response);
                var receiving = Receive();
                // The server answers a token at once, which tells a quiet table from a dead connection.
                if (!await IsDoneWithin(QuietTime, receiving)) outbox.Writer.TryWrite(signIn);
                response = await Within(AnswerTime, receiving);
            }
        }

        async Task<JsonNode> Open(Uri url, string signIn)
        {
            socket.Options.AddSubProtocol("kozyr.v1.json");
            await socket.ConnectAsync(url, ended.Token);
            await Send(signIn);
            // Commands wait for the answer. A write that fails could hide the refusal of an expired token.
            var response = await Receive();
            if (response["refusal"] == null) _ = EndOnFailure(SendOutbox());
            return response;
        }

        void Deliver(JsonNode response)
        {
            foreach (var reply in response["replies"]?.AsArray() ?? new JsonArray())
                if (inboxes.TryGetValue((int)reply["tag"], out var inbox)) inbox.Writer.TryWrite(reply);
            if (response["refusal"] is JsonNode refusal) throw Refusal.FromJson(refusal);
        }

        async Task<JsonNode> Receive()
        {
            using var message = new MemoryStream();
            var buffer = new byte[4096];
            WebSocketReceiveResult part;
            do
            {
                part = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), ended.Token);
                if (part.MessageType == WebSocketMessageType.Close) throw new IOException("The connection was cut");
                message.Write(buffer, 0, part.Count);
            } while (!part.EndOfMessage);
            return JsonNode.Parse(message.ToArray());
        }

        void Post(int tag, string kind, JsonNode request)
        {
            var commands = new JsonArray(new JsonObject { ["tag"] = tag, [kind] = request });
            outbox.Writer.TryWrite(new JsonObject { ["commands"] = commands }.ToJsonString());
        }

        async Task SendOutbox()
        {
            await foreach (var message in outbox.Reader.ReadAllAsync(ended.Token)) await Send(message);
        }

        Task Send(string message) =>
            socket.SendAsync(new ArraySegment<byte>(Encoding.UTF8.GetBytes(message)), WebSocketMessageType.Text, true, ended.Token);

        async Task EndOnFailure(Task work)
        {
            try { await work; }
            catch (Exception error) { End(error); }
        }

        static async Task<T> Within<T>(TimeSpan time, Task<T> task) =>
            await IsDoneWithin(time, task) ? await task : throw new TimeoutException("The server does not answer");

        static async Task<bool> IsDoneWithin(TimeSpan time, Task task) =>
            await Task.WhenAny(task, Task.Delay(time)) == task;
    }
}
