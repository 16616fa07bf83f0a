package kozyr.client

import kozyr.v1.Receipt
import kozyr.v1.Seat
import java.nio.ByteBuffer

/** What this device keeps about one seat in a match with signed play. */
internal class StoredSeat(private val store: DeviceStore, matchId: String, actingFor: String) {
    // For each player apart, since a platform may hold several seats at one table.
    private val name = sha256("$matchId\u0000$actingFor".toByteArray()).toHexString()

    suspend fun makeSecrets() = Secrets(store.keepFirst(name, "secrets", Secrets.fresh()))

    /** Null unless the seat has this device's key. */
    suspend fun secretsHolding(seat: Seat?) = secrets()?.takeIf { it.publicKey == seat?.publicKey }

    /** Notes the version in which the server first gave this key a seat, and whose it was. */
    suspend fun holdSince(at: Seating) {
        val playerId = at.own?.playerId.orEmpty()
        store.keepFirst(name, "seated", u32(at.match.version) + playerId.toByteArray())
    }

    /** The history for which the seed has been given away. */
    suspend fun lock(): Receipt? = store.get(name, "lock")?.let(Receipt::parseFrom)

    /** Gives the lock that stands, which may be an earlier one. */
    suspend fun lockTo(receipt: Receipt): Receipt =
        Receipt.parseFrom(store.keepFirst(name, "lock", receipt.toByteArray()))

    suspend fun claim(): Claim? {
        val key = secrets()?.publicKey ?: return null
        val seated = store.get(name, "seated") ?: return null
        val playerId = seated.decodeToString(Int.SIZE_BYTES)
        return Claim(playerId, key, ByteBuffer.wrap(seated).int, sentSeed = lock() != null)
    }

    private suspend fun secrets() = store.get(name, "secrets")?.let(::Secrets)
}
