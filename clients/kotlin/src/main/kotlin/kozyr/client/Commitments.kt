package kozyr.client

import com.google.protobuf.InvalidProtocolBufferException
import kozyr.v1.Match
import kozyr.v1.Settings
import org.bouncycastle.math.ec.rfc8032.Ed25519
import java.security.MessageDigest

/** Throws unless one of these keys signed the match's commitment over the settings shown. */
internal fun checkCommitment(match: Match, keys: List<ByteArray>) {
    if (!match.hasCommitment()) throw CommitmentException("The match has no commitment")
    val key = keys.find { sha256(it).toHexString().take(16) == match.commitment.keyId }
        ?: throw CommitmentException("The commitment is signed by a key that is not trusted")
    if (!isSigned(match, key)) throw CommitmentException("The commitment's signature is wrong")
    if (signedSettings(match) != match.settings) {
        throw CommitmentException("The match's settings are not those that were signed")
    }
}

private fun isSigned(match: Match, key: ByteArray): Boolean {
    val signature = match.commitment.signature.toByteArray()
    val wellFormed = MATCH_ID_PATTERN.matches(match.matchId) &&
        key.size == Ed25519.PUBLIC_KEY_SIZE &&
        signature.size == Ed25519.SIGNATURE_SIZE
    if (!wellFormed) return false
    val statement = "kozyr/v1/commitment\u0000".toByteArray() +
        match.matchId.hexToByteArray() +
        match.commitment.seedHash.toByteArray() +
        sha256(match.commitment.settings.toByteArray())
    return Ed25519.verify(signature, 0, key, 0, statement, 0, statement.size)
}

private fun signedSettings(match: Match): Settings? = try {
    Settings.parseFrom(match.commitment.settings)
} catch (_: InvalidProtocolBufferException) {
    null
}

private fun sha256(bytes: ByteArray) = MessageDigest.getInstance("SHA-256").digest(bytes)
