using System;
using System.Net.Http;
using System.Text;
using System.Text.Json.Nodes;
using System.Threading.Tasks;

namespace Kozyr
{
    public static class Guest
    {
        /// <summary>Makes a new guest, and gives their refresh token. Keep it in the phone's secure storage.</summary>
        public static async Task<string> SignIn(string server, string displayName) =>
            (string)(await Credentials(server, "SignInAsGuest", new() { ["displayName"] = displayName }))["refreshToken"];

        /// <summary>What a guest's client needs as its fetchToken.</summary>
        public static async Task<string> FetchToken(string server, string refreshToken) =>
            (string)(await Credentials(server, "RefreshToken", new() { ["refreshToken"] = refreshToken }))["accessToken"];

        static async Task<JsonNode> Credentials(string server, string method, JsonObject request)
        {
            using var http = new HttpClient { BaseAddress = Session.OriginOf(server), Timeout = Session.AttemptTime };
            using var content = new StringContent(request.ToJsonString(), Encoding.UTF8, "application/json");
            using var response = await http.PostAsync($"/kozyr.v1.PlayerService/{method}", content);
            var body = await response.Content.ReadAsStringAsync();
            if ((int)response.StatusCode is 429 or >= 500)
                throw new HttpRequestException($"{response.StatusCode} {body}"); // unlike a refusal, this is tried again
            var answer = JsonNode.Parse(body);
            if (response.IsSuccessStatusCode) return answer["credentials"];
            throw new Refusal((string)answer["message"] ?? body, ReasonIn((string)answer["details"]?[0]["value"]));
        }

        // The first detail is a protobuf ErrorInfo, which begins with a tag, a length and the reason.
        static string ReasonIn(string detail)
        {
            if (detail == null) return null;
            var bytes = Convert.FromBase64String(detail.PadRight((detail.Length + 3) / 4 * 4, '='));
            return Encoding.ASCII.GetString(bytes, 2, bytes[1]);
        }
    }
}
