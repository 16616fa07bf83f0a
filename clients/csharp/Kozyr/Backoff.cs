using System;
using System.Diagnostics;
using System.Security.Cryptography;
using System.Threading.Tasks;

namespace Kozyr
{
    /// <summary>The pauses between the attempts of one call.</summary>
    sealed class Backoff
    {
        const int FirstPause = 100, LongestPause = 3000; // milliseconds
        static readonly TimeSpan GiveUpAfter = TimeSpan.FromMinutes(1);

        readonly Stopwatch failing = new();
        int ceiling = FirstPause;

        public bool IsSpent => failing.Elapsed > GiveUpAfter;

        // The pause is random, so that the players of a lost server do not all come back at once.
        public async Task Pause(TimeSpan atLeast)
        {
            failing.Start();
            await Task.Delay(atLeast + TimeSpan.FromMilliseconds(RandomNumberGenerator.GetInt32(ceiling)));
            ceiling = Math.Min(2 * ceiling, LongestPause);
        }
    }
}
