package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.kotlin.toByteString
import java.math.BigInteger
import java.security.GeneralSecurityException
import java.security.KeyFactory
import java.security.KeyPairGenerator
import java.security.Signature
import java.security.interfaces.ECPublicKey
import java.security.spec.ECGenParameterSpec
import java.security.spec.PKCS8EncodedKeySpec
import java.security.spec.X509EncodedKeySpec

internal const val SEED_SIZE = 32
private const val SCALAR_SIZE = 32
private const val POINT_SIZE = 1 + 2 * SCALAR_SIZE
private const val UNCOMPRESSED: Byte = 4

// Android has only this form of ECDSA, whose signatures are in DER.
private const val ECDSA = "SHA256withECDSA"
private const val DER_INTEGER: Byte = 0x02
private const val DER_SEQUENCE: Byte = 0x30

/** What comes before the point in the X.509 form of any P-256 key. */
private val X509_HEADER = "3059301306072a8648ce3d020106082a8648ce3d030107034200".hexToByteArray()

/** A key and a seed for one seat alone, so that nothing links a player's matches. */
internal class Secrets(stored: ByteArray) {
    val seed = stored.copyOfRange(0, SEED_SIZE)
    val publicKey: ByteString = ByteString.copyFrom(stored, SEED_SIZE, POINT_SIZE)
    private val privateKey = stored.copyOfRange(SEED_SIZE + POINT_SIZE, stored.size)

    fun sign(statement: ByteArray): ByteString = Signature.getInstance(ECDSA).run {
        initSign(KeyFactory.getInstance("EC").generatePrivate(PKCS8EncodedKeySpec(privateKey)))
        update(statement)
        fromDer(sign()).toByteString()
    }

    companion object {
        /** The bytes to store. */
        fun fresh(): ByteArray {
            val pair = KeyPairGenerator.getInstance("EC")
                .apply { initialize(ECGenParameterSpec("secp256r1")) }
                .generateKeyPair()
            val point = (pair.public as ECPublicKey).w
            return randomBytes(SEED_SIZE) + UNCOMPRESSED +
                point.affineX.toScalar() + point.affineY.toScalar() + pair.private.encoded
        }
    }
}

internal fun isSignedByDevice(key: ByteString, statement: ByteArray, signature: ByteString) = try {
    val encoded = X509EncodedKeySpec(X509_HEADER + key.toByteArray())
    val verifier = Signature.getInstance(ECDSA)
    verifier.initVerify(KeyFactory.getInstance("EC").generatePublic(encoded))
    verifier.update(statement)
    signature.size() == 2 * SCALAR_SIZE && verifier.verify(toDer(signature.toByteArray()))
} catch (_: GeneralSecurityException) {
    false
}

/** Gives r ‖ s. Every length in such a signature fits one byte. */
internal fun fromDer(der: ByteArray): ByteArray {
    val endOfR = 4 + der[3]
    val numbers = listOf(der.copyOfRange(4, endOfR), der.copyOfRange(endOfR + 2, der.size))
    return numbers.map { BigInteger(it).toScalar() }.reduce(ByteArray::plus)
}

internal fun toDer(signature: ByteArray): ByteArray {
    val numbers = signature.asList().chunked(SCALAR_SIZE)
        .map { tagged(DER_INTEGER, BigInteger(1, it.toByteArray()).toByteArray()) }
    return tagged(DER_SEQUENCE, numbers.reduce(ByteArray::plus))
}

private fun tagged(tag: Byte, value: ByteArray) = byteArrayOf(tag, value.size.toByte()) + value

private fun BigInteger.toScalar() =
    (ByteArray(SCALAR_SIZE) + toByteArray()).takeLast(SCALAR_SIZE).toByteArray()
