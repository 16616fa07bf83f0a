package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.InvalidProtocolBufferException
import com.google.protobuf.kotlin.toByteString
import kozyr.v1.Entry
import kozyr.v1.EntryBody
import kozyr.v1.Receipt
import kozyr.v1.listEntriesRequest
import kozyr.v1.receipt
import javax.crypto.Mac
import javax.crypto.spec.SecretKeySpec

private const val HMAC = "HmacSHA256"

internal suspend fun Audit.entries(matchId: String): List<Entry> = buildList {
    var token = ""
    do {
        val request = listEntriesRequest {
            this.matchId = matchId
            pageSize = 1000
            pageToken = token
        }
        val page = listEntries(request)
        addAll(page.entriesList)
        token = page.nextPageToken
    } while (token.isNotEmpty())
}

/** The whole log of a match that is over, with its hash chain worked out anew. */
internal class MatchLog(val matchId: String, private val entries: List<Entry>) {
    val bodies: List<EntryBody> = entries.mapIndexed { index, entry ->
        try {
            EntryBody.parseFrom(entry.body)
        } catch (_: InvalidProtocolBufferException) {
            throw OwnSeatException(index + 1, "the entry cannot be read")
        }
    }

    init {
        if (bodies.none { body -> body.eventsList.any { it.hasEnded() } }) {
            throw OwnSeatException(bodies.size, "the log stops before the match's end")
        }
    }

    /** The chain's head at each version from 0. */
    val hashes: List<ByteString> = chain()

    fun signedHead(keys: List<ByteArray>): Receipt {
        val head = receipt {
            matchId = this@MatchLog.matchId
            version = entries.size
            hash = hashes.last()
            keyId = entries.last().keyId
            signature = entries.last().signature
        }
        if (isSignedReceipt(matchId, head, keys)) return head
        throw OwnSeatException(head.version, "no trusted key has signed this log")
    }

    fun checkAgainst(receipt: Receipt) {
        if (hashes.getOrNull(receipt.version) != receipt.hash) {
            throw OwnSeatException(receipt.version, "the server has signed another history")
        }
    }

    private fun chain(): List<ByteString> {
        val seed = bodies.first().eventsList.firstOrNull()?.created?.serverSeed
        if (seed?.size() != SEED_SIZE) throw OwnSeatException(1, "the server's seed is missing")
        val salter = Mac.getInstance(HMAC).apply { init(SecretKeySpec(seed.toByteArray(), HMAC)) }
        val first = sha256(statement("kozyr/v1/chain", matchId))
        return entries
            .runningFoldIndexed(first) { index, head, entry ->
                val salt = salter.doFinal("kozyr/v1/salt\u0000".toByteArray() + u32(index + 1))
                sha256(head + salt + entry.body.toByteArray())
            }
            .map { it.toByteString() }
    }
}
