package kozyr.client

import io.grpc.ConnectivityState
import io.grpc.ManagedChannel
import io.grpc.Status
import io.grpc.okhttp.OkHttpChannelBuilder
import kotlinx.coroutines.suspendCancellableCoroutine
import kotlinx.coroutines.withTimeoutOrNull
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicInteger
import kotlin.coroutines.resume

private val ADDRESS = Regex("""(?:(https?)://)?([\w.-]+|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?/?""")
private val USUAL_PORTS = mapOf("" to 50051, "http" to 80, "https" to 443)

/** A server's addresses, of which one is used until it fails. */
internal class Nodes(server: String, options: ClientOptions) {
    private val all = server.split(",")
        .map { it.trim() to channelTo(it.trim(), options) }
        .map { (address, builder) -> Node(address, builder.build()) }
    private val turns = AtomicInteger()

    @Volatile var closed = false
        private set

    val turn get() = turns.get()

    operator fun get(turn: Int) = all[turn.mod(all.size)]

    /** Calls that fail together move on by one node, not by one each. */
    fun leave(turn: Int, broken: Boolean) {
        // An idle channel connects afresh at once. Otherwise gRPC could wait for two minutes.
        if (turns.compareAndSet(turn, turn + 1) && broken) this[turn].channel.enterIdle()
    }

    fun close() {
        closed = true
        all.forEach { it.channel.shutdownNow() }
    }
}

internal class Node(val address: String, val channel: ManagedChannel) {
    /** A stream has no deadline, and keepalive pings begin only once it is connected. */
    suspend fun connect(timeoutMillis: Long) {
        withTimeoutOrNull(timeoutMillis) {
            var state = channel.getState(true)
            while (state == ConnectivityState.IDLE || state == ConnectivityState.CONNECTING) {
                suspendCancellableCoroutine<Unit> { waiter ->
                    channel.notifyWhenStateChanged(state) { waiter.resume(Unit) }
                }
                state = channel.getState(true)
            }
        } ?: throw Status.DEADLINE_EXCEEDED.withDescription("no answer").asException()
    }
}

private fun channelTo(address: String, options: ClientOptions): OkHttpChannelBuilder {
    val (scheme, host, digits) = requireNotNull(ADDRESS.matchEntire(address)) {
        "\"$address\" is neither host:port nor https://host:port"
    }.destructured
    val port = digits.toIntOrNull() ?: USUAL_PORTS.getValue(scheme)
    require(port in 1..65535) { "The port of \"$address\" is not from 1 to 65535" }
    return OkHttpChannelBuilder.forAddress(host.removeSurrounding("[", "]"), port).apply {
        options.tls?.let(::sslSocketFactory)
        if (options.tls == null && scheme != "https") usePlaintext()
        keepAliveTime(20, TimeUnit.SECONDS)
        keepAliveTimeout(10, TimeUnit.SECONDS)
        options.configureChannel?.accept(this)
    }
}
