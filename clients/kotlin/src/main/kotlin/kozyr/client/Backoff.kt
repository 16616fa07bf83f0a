package kozyr.client

import kotlinx.coroutines.delay
import kotlin.random.Random
import kotlin.time.TimeMark
import kotlin.time.TimeSource

private const val FIRST_PAUSE_MILLIS = 100L
private const val LONGEST_PAUSE_MILLIS = 3_000L

/** The pauses between the attempts of one call. */
internal class Backoff(private val retryForMillis: Long) {
    private var firstFailure: TimeMark? = null
    private var ceiling = 0L
    private var renewed = false

    /** A stream that has made progress gets the whole time again. */
    fun reset() {
        firstFailure = null
        ceiling = 0
        renewed = false
    }

    /** Waits until the next attempt is due, or throws the failure if the time for retries is up. */
    suspend fun pauseAfter(failure: KozyrException) {
        if (failure.isTokenExpired && !renewed) {
            renewed = true
            return
        }
        val since = firstFailure ?: TimeSource.Monotonic.markNow().also { firstFailure = it }
        ceiling = (2 * ceiling).coerceIn(FIRST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS)
        val pause = (failure.retryDelayMillis ?: 0) + Random.nextLong(ceiling)
        if (since.elapsedNow().inWholeMilliseconds + pause >= retryForMillis) throw failure
        delay(pause)
    }
}
