package conformance

import kozyr.client.Client
import kozyr.client.KozyrException
import kozyr.client.isMyTurn
import kozyr.client.moves

private fun setting(name: String) = requireNotNull(System.getenv(name)) { "Set $name." }

private fun connect() = Client(setting("KOZYR_SERVER")) {
    token = setting("KOZYR_TOKEN")
    session = !System.getenv("KOZYR_SESSION").isNullOrEmpty()
}

/** This library's player in the conformance suite. It prints each version, and plays at random. */
suspend fun main() = connect().use {
    val table = it.join(setting("KOZYR_MATCH"))
    var played = 0
    table.watch(afterVersion = 0).collect { update ->
        val hash = update.hash.toByteArray().toHexString()
        println("""{"version": ${update.version}, "hash": "$hash"}""")
        if (update.version < played || !update.isMyTurn) return@collect
        try {
            played = table.play(update.legal.moves().random(), update.version)
        } catch (refusal: KozyrException) {
            if (!refusal.isLostRace) throw refusal
        }
    }
}
