package kozyr.client

import com.google.protobuf.ByteString
import java.nio.ByteBuffer
import java.security.MessageDigest

/** Bytes that the proof format hashes or signs about a match. */
internal fun statement(purpose: String, matchId: String, vararg parts: ByteArray) =
    parts.fold("$purpose\u0000".toByteArray() + matchId.hexToByteArray(), ByteArray::plus)

internal fun commandStatement(
    matchId: String,
    seenVersion: Int,
    seenHash: ByteString,
    seat: Int,
    kind: String,
    content: ByteArray,
): ByteArray {
    val place = u32(seenVersion) + seenHash.toByteArray() + u32(seat)
    return statement("kozyr/v2/command", matchId, place, "$kind\u0000".toByteArray(), content)
}

internal fun seedHash(matchId: String, seed: ByteArray) =
    sha256(statement("kozyr/v2/seed", matchId, seed))

internal fun u32(number: Int): ByteArray = ByteBuffer.allocate(4).putInt(number).array()

internal fun sha256(bytes: ByteArray): ByteArray =
    MessageDigest.getInstance("SHA-256").digest(bytes)
