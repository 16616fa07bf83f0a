package kozyr.client

import com.google.protobuf.Duration
import com.google.protobuf.InvalidProtocolBufferException
import io.grpc.Metadata
import io.grpc.Status
import io.grpc.Status.Code
import io.grpc.StatusException
import kozyr.client.internal.ErrorDetails
import kozyr.v1.Reason
import kozyr.v1.Refusal
import java.security.cert.CertificateException
import javax.net.ssl.SSLPeerUnverifiedException

/** A call that was refused, or got no answer. Its message is a sentence for a person. */
class KozyrException internal constructor(
    override val message: String,
    /** The gRPC status. */
    val code: Code,
    /** Why the server refused, such as "NOT_YOUR_TURN". Null if it never answered. */
    val reasonName: String? = null,
    /** The sentence's values, so that an app can translate it. */
    val metadata: Map<String, String> = emptyMap(),
    /** How long the server asks the caller to wait before trying again. */
    val retryDelayMillis: Long? = null,
    cause: Throwable? = null,
) : RuntimeException(message, cause) {
    /** [reasonName] as an enum value: `UNRECOGNIZED` if it is newer than this library. */
    val reason: Reason? = reasonName?.let { name ->
        Reason.entries.find { it.name == "REASON_$name" } ?: Reason.UNRECOGNIZED
    }

    /** Whether a move that had been legal may have been refused because another came first. */
    val isLostRace: Boolean get() = reason in RACES
}

/**
 * The server's commitment to its shuffle does not hold, so the client has not joined, or has not
 * signed its seed for it.
 */
class CommitmentException internal constructor(message: String) : RuntimeException(message)

/** The match has failed [Table.checkOwnSeat]. */
class OwnSeatException internal constructor(version: Int, cause: String) :
    RuntimeException("At version $version, $cause")

private val RACES = setOf(
    Reason.REASON_STALE_MOVE,
    Reason.REASON_MATCH_OVER,
    Reason.REASON_NOT_YOUR_TURN,
    Reason.REASON_MOVE_NOT_ALLOWED,
    Reason.REASON_CARD_NOT_HELD,
    Reason.REASON_NO_SUCH_TARGET,
    Reason.REASON_TOO_MANY_CARDS,
)

private val DETAILS = Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER)

internal val KozyrException.isTokenExpired get() = reason == Reason.REASON_TOKEN_EXPIRED

internal val KozyrException.isTransient: Boolean
    get() = when {
        retryDelayMillis != null -> true

        causes().any { it is CertificateException || it is SSLPeerUnverifiedException } -> false

        code == Code.UNAVAILABLE || code == Code.DEADLINE_EXCEEDED -> true

        // The code of a cut connection depends on the byte at which it broke.
        else -> reason == null && code in setOf(Code.CANCELLED, Code.INTERNAL, Code.UNKNOWN)
    }

internal fun StatusException.toKozyr(address: String): KozyrException {
    val info = detail("ErrorInfo", ErrorDetails.ErrorInfo::parseFrom)
    val delay = detail("RetryInfo", ErrorDetails.RetryInfo::parseFrom)?.retryDelay
    val millis = delay?.inMillis
    val sentence = status.description ?: status.code.name
    if (info != null && info.domain == "kozyr") {
        return KozyrException(sentence, status.code, info.reason, info.metadataMap, millis, this)
    }
    val why = causes().drop(1).lastOrNull()?.message ?: sentence
    val message = "The call to $address failed: $why"
    return KozyrException(message, status.code, retryDelayMillis = millis, cause = this)
}

internal fun Refusal.toKozyr(): KozyrException {
    val millis = if (hasRetryDelay()) retryDelay.inMillis else null
    return KozyrException(message, Status.fromCodeValue(code).code, reason, metadataMap, millis)
}

private val Duration.inMillis get() = seconds * 1000 + (nanos + 999_999) / 1_000_000

private fun <T> StatusException.detail(type: String, parse: (ByteArray) -> T): T? = try {
    trailers?.get(DETAILS)
        ?.let { ErrorDetails.Status.parseFrom(it).detailsList }
        ?.find { it.typeUrl.endsWith("/google.rpc.$type") }
        ?.let { parse(it.value.toByteArray()) }
} catch (_: InvalidProtocolBufferException) {
    null
}

private fun Throwable.causes() = generateSequence(this) { it.cause }
