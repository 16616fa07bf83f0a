package kozyr.client

import com.google.protobuf.ByteString
import kozyr.v1.Command
import kozyr.v1.Event

/** What a device knows of its part in a match. */
internal class Claim(
    private val playerId: String,
    private val publicKey: ByteString,
    private val wasSeated: Boolean,
    private val sentSeed: Boolean,
) {
    /**
     * Only the log says since when the device held the seat, because a server could name a later
     * version to hide moves.
     */
    fun checkAgainst(log: MatchLog) {
        var seats = emptyMap<Int, Holder>()
        var started = false
        var held = false
        for ((index, body) in log.bodies.withIndex()) {
            val version = index + 1
            fun fail(cause: String): Nothing = throw OwnSeatException(version, cause)

            seats = body.eventsList.fold(seats, ::seatsAfter)
            started = started || body.eventsList.any { it.hasStarted() }
            val blamed = body.eventsList.any { playerId in it.ended.absentPlayerIdsList }
            if (blamed && sentSeed && !started) fail("you are blamed for a seed that you sent")
            if (wasSeated && started && !held) {
                fail("you sat down, but the match starts without this device's key")
            }

            val seat = seats.entries.find { it.value.playerId == playerId }
            val hasKey = seat?.value?.key == publicKey
            held = held || hasKey
            if (!held) continue

            if (seat != null && !hasKey) fail("your seat has a key that is not this device's")
            val play = body.command.play
            val mover = play.playerId.ifEmpty { body.actor.subject }
            if (body.command.hasPlay() && mover == playerId && !signed(log, play, seat?.key)) {
                fail("it is a move for you that this device did not sign")
            }
        }
        if (!held) {
            throw OwnSeatException(log.bodies.size, "your seat has never had this device's key")
        }
    }

    private fun signed(log: MatchLog, play: Command.Play, seat: Int?): Boolean {
        val hash = log.hashes.getOrNull(play.seenVersion)
        if (hash == null || seat == null) return false
        val move = play.move.toByteArray()
        val statement = commandStatement(log.matchId, play.seenVersion, hash, seat, "play", move)
        return isSignedByDevice(publicKey, statement, play.signature)
    }
}

private class Holder(val playerId: String?, val key: ByteString)

private fun seatsAfter(seats: Map<Int, Holder>, event: Event): Map<Int, Holder> = when {
    event.hasJoined() -> event.joined.run { seats + (seat to Holder(playerId, device.publicKey)) }

    event.hasLeft() -> seats - event.left.seat

    event.hasDeviceChanged() -> event.deviceChanged.run {
        seats + (seat to Holder(seats[seat]?.playerId, device.publicKey))
    }

    event.hasSeatsLocked() ->
        seats.toSortedMap().values.withIndex().associate { it.index to it.value }

    else -> seats
}
