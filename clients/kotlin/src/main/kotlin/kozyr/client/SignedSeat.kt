package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.kotlin.toByteString
import kozyr.client.Holding.SEATED_BEFORE_START
import kozyr.client.Holding.TOOK_OVER_AFTER_START
import kozyr.v1.JoinMatchRequest
import kozyr.v1.Reason
import kozyr.v1.Receipt
import kozyr.v1.Update
import kozyr.v1.changeDeviceRequest
import kozyr.v1.copy
import kozyr.v1.device
import kozyr.v1.getMatchRequest
import kozyr.v1.getReceiptRequest
import kozyr.v1.revealSeedRequest

// Another watch was quicker, or the table has been called off.
private val SEED_NOT_DUE = setOf(Reason.REASON_SEED_REFUSED, Reason.REASON_MATCH_OVER)

private val OTHER_HISTORY = setOf(
    Reason.REASON_SIGNATURE_INVALID,
    Reason.REASON_STALE_MOVE,
    Reason.REASON_VERSION_NOT_FOUND,
)

/** What signed play adds to a command. */
internal class SignedCommand(val seenVersion: Int, val signature: ByteString)

/** A player's part in signed play: holding the seat, revealing the seed, and signing commands. */
internal class SignedSeat(
    private val client: Client,
    private val matchId: String,
    private val actingFor: String,
    private val seen: Seen,
) {
    val stored = StoredSeat(client.store, matchId, actingFor)

    val mayAwaitSeeds get() = seen.seating?.run { isSigned && isWaiting } ?: true

    /** Gives the seed, unless the player was seated already. */
    suspend fun sitDown(request: JoinMatchRequest, at: Seating): ByteString? {
        if (at.own == null) return join(request)
        if (stored.secretsHolding(at.own) != null) {
            // The process may have died before the answer came.
            stored.hold(if (at.isWaiting) SEATED_BEFORE_START else TOOK_OVER_AFTER_START, at)
            revealIfAsked(at)
        } else if (actingFor.isEmpty() && at.isWaiting && !at.match.seatsLocked) {
            takeOver(at) // Otherwise no seed would come at the lock.
        }
        return null
    }

    suspend fun look(): Update {
        val latest = fetch()
        reveal(latest, secretsToReveal(Seating(latest.match, latest)) ?: return latest)
        return fetch()
    }

    suspend fun follow(update: Update) {
        seen.note(update)
        revealIfAsked(Seating(update.match, update))
    }

    /** Signs a command that answers a version, or for null the latest. Null if it goes unsigned. */
    suspend fun sign(version: Int?, kind: String, content: ByteArray): SignedCommand? {
        suspend fun signed(own: Secrets, at: Seating, answers: Int): SignedCommand {
            val hash = seen.hash(answers) ?: fetch(answers).hash
            val seat = checkNotNull(at.seat)
            val statement = commandStatement(matchId, answers, hash, seat, kind, content)
            return SignedCommand(answers, own.sign(statement))
        }

        val known = seen.seating
        if (known?.isSigned == false) return null
        if (known?.isPlaying == true && version != null && seen.hash(version) != null) {
            stored.secretsHolding(known.own)?.let { return signed(it, known, version) }
        }
        val latest = fetch()
        val at = Seating(latest.match, latest)
        return secretsToMove(at)?.let { signed(it, at, version ?: latest.version) }
    }

    private suspend fun join(request: JoinMatchRequest): ByteString {
        val own = secretsForOpenTable()
        val joined = client.matches.joinMatch(request.copy { device = deviceOf(own) })
        val at = Seating(joined.match, joined.seat)
        stored.hold(SEATED_BEFORE_START, at)
        revealIfAsked(at)
        return own.seed.toByteString()
    }

    private suspend fun takeOver(at: Seating): Secrets {
        val own = if (at.isPlaying) stored.makeSecrets() else secretsForOpenTable()
        val request = changeDeviceRequest {
            matchId = this@SignedSeat.matchId
            device = deviceOf(own)
        }
        val changed = Seating(client.matches.changeDevice(request).match, at.seat)
        seen.seating = changed
        stored.hold(if (at.isPlaying) TOOK_OVER_AFTER_START else SEATED_BEFORE_START, changed)
        return own
    }

    /** Refuses a server that knows the seed, since it is trying for a second deal. */
    private suspend fun secretsForOpenTable(): Secrets {
        if (stored.lock() == null) return stored.makeSecrets()
        throw CommitmentException("The server has your seed already, so you cannot sit down again")
    }

    /**
     * Takes the seat from a player's other device. Null for a platform that does not hold the seat,
     * and where the server needs no signature to say why there is no move.
     */
    private suspend fun secretsToMove(at: Seating): Secrets? {
        if (!at.isSigned || at.own == null) return null
        return stored.secretsHolding(at.own)
            ?: if (actingFor.isEmpty() && at.isPlaying) takeOver(at) else null
    }

    private suspend fun secretsToReveal(at: Seating) =
        if (at.awaitsOwnSeed) stored.secretsHolding(at.own) else null

    /** Goes by the latest version, since what asks for the seed may be old news. */
    private suspend fun revealIfAsked(at: Seating) {
        if (secretsToReveal(at) != null) look()
    }

    /** Signs the seed for one history alone, however often the server asks. */
    private suspend fun reveal(latest: Update, own: Secrets) {
        val lock = stored.lock() ?: stored.lockTo(checkedReceipt(latest))
        val statement =
            commandStatement(matchId, lock.version, lock.hash, latest.seat, "reveal", own.seed)
        val request = revealSeedRequest {
            matchId = this@SignedSeat.matchId
            playerId = actingFor
            seed = own.seed.toByteString()
            seenVersion = lock.version
            signature = own.sign(statement)
        }
        try {
            client.matches.revealSeed(request)
        } catch (refusal: KozyrException) {
            if (refusal.reason in OTHER_HISTORY) {
                val sentence = "The server wants your seed for seats other than those it signed"
                throw CommitmentException(sentence)
            }
            if (refusal.reason !in SEED_NOT_DUE) throw refusal
        }
    }

    private suspend fun checkedReceipt(latest: Update): Receipt {
        val request = getReceiptRequest { matchId = this@SignedSeat.matchId }
        val receipt =
            if (latest.hasReceipt()) latest.receipt else client.audit.getReceipt(request).receipt
        if (isSignedReceipt(matchId, receipt, client.trustedKeys())) return receipt
        throw CommitmentException("No trusted key has signed the locked seats")
    }

    private suspend fun fetch(version: Int? = null): Update {
        val request = getMatchRequest {
            matchId = this@SignedSeat.matchId
            playerId = actingFor
            if (version != null) this.version = version
        }
        val shown = client.matches.getMatch(request)
        return shown.update.copy { match = shown.match }.also(seen::note)
    }

    private fun deviceOf(own: Secrets) = device {
        publicKey = own.publicKey
        seedHash = seedHash(matchId, own.seed).toByteString()
    }
}
