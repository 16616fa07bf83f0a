using System;
using System.Globalization;
using System.Text.Json.Nodes;

namespace Kozyr
{
    /// <summary>The server said no.</summary>
    public sealed class Refusal : Exception
    {
        const int Unavailable = 14; // the gRPC status

        public Refusal(string message, string reason, TimeSpan? retryDelay = null) : base(message) =>
            (Reason, RetryDelay) = (reason, retryDelay);

        /// <summary>A name such as "NOT_YOUR_TURN".</summary>
        public string Reason { get; }

        /// <summary>How long to wait before trying again, where that will help.</summary>
        public TimeSpan? RetryDelay { get; }

        /// <summary>Whether a move that was legal may have been refused because another seat moved first.</summary>
        public bool IsLostRace =>
            Reason is "STALE_MOVE" or "MATCH_OVER" or "NOT_YOUR_TURN" or "MOVE_NOT_ALLOWED"
                or "CARD_NOT_HELD" or "NO_SUCH_TARGET" or "TOO_MANY_CARDS";

        internal static Refusal FromJson(JsonNode json)
        {
            var delay = (string)json["retryDelay"] ?? ((int?)json["code"] == Unavailable ? "0s" : null);
            return new Refusal((string)json["message"], (string)json["reason"], delay == null ? null : ParseDuration(delay));
        }

        // In JSON, it looks like "0.250s".
        static TimeSpan ParseDuration(string text) =>
            TimeSpan.FromSeconds(double.Parse(text.TrimEnd('s'), CultureInfo.InvariantCulture));
    }
}
