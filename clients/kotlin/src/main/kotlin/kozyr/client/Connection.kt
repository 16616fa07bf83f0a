package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.MessageLite
import com.google.protobuf.StringValue
import io.grpc.CallOptions
import io.grpc.Metadata
import io.grpc.MethodDescriptor
import io.grpc.Status
import io.grpc.StatusException
import io.grpc.kotlin.ClientCalls
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.emitAll
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.withTimeoutOrNull
import kozyr.v1.PlayRequest
import kozyr.v1.WatchRequest
import kozyr.v1.sessionCommand
import kozyr.v1.watchResponse
import java.security.SecureRandom
import java.util.concurrent.TimeUnit
import kotlin.io.encoding.Base64

private val AUTHORIZATION = Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER)
private val MATCH_ID = Metadata.Key.of("kozyr-match-id", Metadata.ASCII_STRING_MARSHALLER)
internal val MATCH_ID_PATTERN = Regex("[0-9a-f]{32}")
private val ENDED_EARLY = Status.UNAVAILABLE.withDescription("the stream ended early")
private val RANDOM = SecureRandom()

/** Makes calls that outlast cut connections, stopped nodes and expired tokens. */
internal class Connection(
    private val nodes: Nodes,
    private val tokens: Tokens?,
    options: ClientOptions,
) {
    private val retryForMillis = options.retryForMillis
    private val attemptMillis = options.attemptTimeoutMillis
    private val sessions = if (options.session) Sessions() else null

    /** One try at a call, on one node with one token. */
    private inner class Attempt(val token: String?, matchId: String) {
        val turn = nodes.turn
        val node = nodes[turn]
        val headers = Metadata().apply {
            if (token != null) put(AUTHORIZATION, "Bearer $token")
            if (MATCH_ID_PATTERN.matches(matchId)) put(MATCH_ID, matchId)
        }

        /** Gets ready for another attempt, or throws if none can help. */
        suspend fun recoverFrom(thrown: Throwable): KozyrException {
            val failure = when (thrown) {
                is StatusException -> thrown.toKozyr(node.address)
                is KozyrException -> thrown
                else -> throw thrown
            }
            if (nodes.closed) throw KozyrException("The client is closed", Status.Code.CANCELLED)
            if (failure.isTokenExpired && tokens?.expire(token) == true) return failure
            if (!failure.isTransient) throw failure
            if (failure.code != Status.Code.RESOURCE_EXHAUSTED) {
                nodes.leave(turn, broken = failure.reason == null)
            }
            return failure
        }
    }

    suspend fun <Q, R> call(method: MethodDescriptor<Q, R>, request: Q, matchId: String): R {
        val backoff = Backoff(retryForMillis)
        while (true) {
            val attempt = Attempt(tokens?.current(), matchId)
            try {
                return attempt.unary(method, request)
            } catch (thrown: Exception) {
                backoff.pauseAfter(attempt.recoverFrom(thrown))
            }
        }
    }

    /**
     * Gives a stream's messages until it ends without an error and is [complete]. [request] is
     * asked anew for each attempt, so that it can say where to resume.
     */
    fun <Q, R> stream(
        method: MethodDescriptor<Q, R>,
        matchId: String = "",
        complete: suspend () -> Boolean,
        request: () -> Q,
    ): Flow<R> = flow {
        val backoff = Backoff(retryForMillis)
        do {
            val attempt = Attempt(tokens?.current(), matchId)
            var failure: KozyrException? = null
            attempt
                .responses(method, request())
                .catch { failure = attempt.recoverFrom(it) }
                .collect {
                    backoff.reset()
                    emit(it)
                }
            if (failure == null && !complete()) {
                failure = attempt.recoverFrom(ENDED_EARLY.asException())
            }
            failure?.let { backoff.pauseAfter(it) }
        } while (failure != null)
    }

    /** The whole text of an export. It cannot resume, so each attempt starts afresh. */
    suspend fun <Q, R> text(
        method: MethodDescriptor<Q, R>,
        request: Q,
        matchId: String = "",
        chunk: (R) -> ByteString,
    ): String {
        var text = ByteString.EMPTY
        val responses = stream(method, matchId, complete = { true }) {
            text = ByteString.EMPTY
            request
        }
        responses.collect { text = text.concat(chunk(it)) }
        return text.toStringUtf8()
    }

    /** It does not resume. After it fails, the next has a fresh token or goes to another node. */
    fun <Q, R> exchange(method: MethodDescriptor<Q, R>, requests: Flow<Q>): Flow<R> = flow {
        val attempt = Attempt(tokens?.current(), "")
        val responses = ClientCalls
            .bidiStreamingRpc(attempt.node, method, requests, headers = attempt.headers)
            .catch { throw attempt.recoverFrom(it) }
        emitAll(responses)
    }

    @Suppress("UNCHECKED_CAST")
    private suspend fun <Q, R> Attempt.unary(method: MethodDescriptor<Q, R>, request: Q): R {
        if (sessions == null || request !is PlayRequest) {
            val timed = CallOptions.DEFAULT.withDeadlineAfter(attemptMillis, TimeUnit.MILLISECONDS)
            return ClientCalls.unaryRpc(node, method, request, timed, headers)
        }
        val replies = sessions.replies(node, token, headers, sessionCommand { play = request })
        return withTimeoutOrNull(attemptMillis) { replies.first().played as R }
            ?: throw Status.DEADLINE_EXCEEDED.withDescription("no answer").asException()
    }

    @Suppress("UNCHECKED_CAST")
    private fun <Q, R> Attempt.responses(method: MethodDescriptor<Q, R>, request: Q): Flow<R> {
        if (sessions == null || request !is WatchRequest) {
            return ClientCalls.serverStreamingRpc(node, method, request, headers = headers)
        }
        return sessions.replies(node, token, headers, sessionCommand { watch = request }).map {
            watchResponse {
                if (it.hasUpdate()) update = it.update
                if (it.hasPresence()) presence = it.presence
                if (it.hasSignal()) signal = it.signal
            } as R
        }
    }
}

internal fun randomBytes(count: Int) = ByteArray(count).also(RANDOM::nextBytes)

internal fun newRequestId() = Base64.UrlSafe.encode(randomBytes(12))

/**
 * Lite messages have no reflection. But a command's request id is always field 1, as is a
 * StringValue's text, and of two values on the wire the later wins: the caller's, if it gave one.
 */
internal fun <Q : MessageLite> Q.withRequestId(): Q {
    val fresh = StringValue.of(newRequestId()).toByteArray()
    @Suppress("UNCHECKED_CAST")
    return parserForType.parseFrom(fresh + toByteArray()) as Q
}
