package kozyr.client

import com.google.protobuf.ByteString
import kozyr.v1.Match
import kozyr.v1.Seat
import kozyr.v1.Status
import kozyr.v1.Update
import java.util.concurrent.atomic.AtomicReferenceArray

// As far back as the version may lie that a signed command answers.
private const val REMEMBERED_HASHES = 65

/** A match, and the caller's seat in it. */
internal class Seating(val match: Match, val seat: Int?) {
    constructor(match: Match, update: Update) : this(match, update.seat.takeIf { update.hasSeat() })

    /** The seat that the caller has taken. */
    val own: Seat? get() = seat?.let(match.seatsList::getOrNull)?.takeIf { it.taken }
    val isSigned get() = match.settings.signedPlay
    val isWaiting get() = match.status == Status.STATUS_WAITING
    val isPlaying get() = match.status == Status.STATUS_PLAYING
    val awaitsOwnSeed get() = isWaiting && match.seatsLocked && own?.seeded == false
}

/** As much of what a table was shown as a signature needs. */
internal class Seen(@Volatile var seating: Seating?) {
    private val recent = AtomicReferenceArray<Pair<Int, ByteString>?>(REMEMBERED_HASHES)

    fun note(update: Update) {
        if (update.hasMatch()) seating = Seating(update.match, update)
        recent[update.version.mod(REMEMBERED_HASHES)] = update.version to update.hash
    }

    fun hash(version: Int): ByteString? =
        recent[version.mod(REMEMBERED_HASHES)]?.takeIf { it.first == version }?.second
}
