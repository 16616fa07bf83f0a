package kozyr.client

import io.grpc.okhttp.OkHttpChannelBuilder
import java.util.concurrent.atomic.AtomicInteger

private val ADDRESS = Regex("""(?:(https?)://)?([\w.-]+|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?/?""")
private val USUAL_PORTS = mapOf("" to 50051, "http" to 80, "https" to 443)

/** A server's addresses, of which one is used until it fails. */
internal class Nodes(server: String, options: ClientOptions) {
    private val all = server.split(",")
        .map { it.trim() to channelTo(it.trim(), options) }
        .map { (address, builder) -> Node(address, builder) }
    private val turns = AtomicInteger()

    @Volatile var closed = false
        private set

    val turn get() = turns.get()

    operator fun get(turn: Int) = all[turn.mod(all.size)]

    /** Calls that fail together move on by one node, not by one each. */
    fun leave(turn: Int, broken: Boolean) {
        // An idle channel connects afresh at once. Otherwise gRPC could wait for two minutes.
        if (turns.compareAndSet(turn, turn + 1) && broken) this[turn].enterIdle()
    }

    fun close() {
        closed = true
        all.forEach { it.close() }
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
        options.configureChannel?.accept(this)
    }
}
