package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.InvalidProtocolBufferException
import kozyr.v1.Match
import kozyr.v1.Receipt
import kozyr.v1.Settings
import org.bouncycastle.math.ec.rfc8032.Ed25519

/** Throws unless one of these keys signed the match's commitment over the settings shown. */
internal fun checkCommitment(match: Match, keys: List<ByteArray>) {
    if (!match.hasCommitment()) throw CommitmentException("The match has no commitment")
    val key = keys.named(match.commitment.keyId)
        ?: throw CommitmentException("The commitment is signed by a key that is not trusted")
    if (!isSigned(match, key)) throw CommitmentException("The commitment's signature is wrong")
    if (signedSettings(match) != match.settings) {
        throw CommitmentException("The match's settings are not those that were signed")
    }
}

/** Whether one of these keys signed the receipt for this match. */
internal fun isSignedReceipt(matchId: String, receipt: Receipt, keys: List<ByteArray>): Boolean {
    val key = keys.named(receipt.keyId) ?: return false
    val head = statement("kozyr/v1/head", matchId, u32(receipt.version), receipt.hash.toByteArray())
    return receipt.matchId == matchId && isSignedByServer(key, head, receipt.signature)
}

private fun List<ByteArray>.named(keyId: String) =
    find { sha256(it).toHexString().take(16) == keyId }

private fun isSigned(match: Match, key: ByteArray): Boolean {
    if (!MATCH_ID_PATTERN.matches(match.matchId)) return false
    val seedHash = match.commitment.seedHash.toByteArray()
    val settingsHash = sha256(match.commitment.settings.toByteArray())
    val promise = statement("kozyr/v1/commitment", match.matchId, seedHash, settingsHash)
    return isSignedByServer(key, promise, match.commitment.signature)
}

private fun isSignedByServer(key: ByteArray, statement: ByteArray, signature: ByteString) =
    key.size == Ed25519.PUBLIC_KEY_SIZE &&
        signature.size() == Ed25519.SIGNATURE_SIZE &&
        Ed25519.verify(signature.toByteArray(), 0, key, 0, statement, 0, statement.size)

private fun signedSettings(match: Match): Settings? = try {
    Settings.parseFrom(match.commitment.settings)
} catch (_: InvalidProtocolBufferException) {
    null
}
