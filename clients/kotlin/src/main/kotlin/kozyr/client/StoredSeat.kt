package kozyr.client

import kozyr.v1.Receipt
import kozyr.v1.Seat

/** The way in which the server gave this device's key a seat. */
internal enum class Holding(val storedAs: String) {
    SEATED_BEFORE_START("seated"),
    TOOK_OVER_AFTER_START("took-over"),
}

/** What this device keeps about one seat in a match with signed play. */
internal class StoredSeat(private val store: DeviceStore, matchId: String, actingFor: String) {
    // For each player apart, since a platform may hold several seats at one table.
    private val name = sha256("$matchId\u0000$actingFor".toByteArray()).toHexString()

    suspend fun makeSecrets() = Secrets(store.keepFirst(name, "secrets", Secrets.fresh()))

    /** Null unless the seat has this device's key. */
    suspend fun secretsHolding(seat: Seat?) = secrets()?.takeIf { it.publicKey == seat?.publicKey }

    suspend fun hold(how: Holding, at: Seating) {
        store.keepFirst(name, how.storedAs, at.own?.playerId.orEmpty().toByteArray())
    }

    /** The history for which the seed has been given away. */
    suspend fun lock(): Receipt? = store.get(name, "lock")?.let(Receipt::parseFrom)

    /** Gives the lock that stands, which may be an earlier one. */
    suspend fun lockTo(receipt: Receipt): Receipt =
        Receipt.parseFrom(store.keepFirst(name, "lock", receipt.toByteArray()))

    suspend fun claim(): Claim? {
        val key = secrets()?.publicKey ?: return null
        val seatedAs = holder(Holding.SEATED_BEFORE_START)
        val playerId = seatedAs ?: holder(Holding.TOOK_OVER_AFTER_START) ?: return null
        val sentSeed = lock() != null
        return Claim(playerId, key, wasSeated = seatedAs != null || sentSeed, sentSeed)
    }

    private suspend fun holder(how: Holding) = store.get(name, how.storedAs)?.decodeToString()

    private suspend fun secrets() = store.get(name, "secrets")?.let(::Secrets)
}
