package kozyr.client

import io.grpc.CallOptions
import io.grpc.Channel
import io.grpc.ClientCall
import io.grpc.ClientInterceptor
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener
import io.grpc.Metadata
import io.grpc.MethodDescriptor
import io.grpc.Status
import java.io.Closeable
import java.net.InetAddress
import java.net.ServerSocket
import java.net.Socket
import java.util.concurrent.CopyOnWriteArrayList
import java.util.function.Consumer
import javax.net.SocketFactory
import kotlin.concurrent.thread

/**
 * Stands between the library and the server. [sent] sees each request of [method], and [received]
 * each response, which it may change, or replace with a [Status] that ends the call. [ended] may
 * change the status of a call that the server ended.
 */
fun ClientOptions.meddle(
    method: String?,
    sent: (Any, Metadata) -> Unit = { _, _ -> },
    ended: (Status) -> Status = { it },
    received: (Any) -> Any = { it },
) {
    val interceptor = object : ClientInterceptor {
        override fun <Q : Any, R : Any> interceptCall(
            called: MethodDescriptor<Q, R>,
            options: CallOptions,
            next: Channel,
        ): ClientCall<Q, R> {
            val call = next.newCall(called, options)
            val concerned = called.fullMethodName.startsWith("kozyr.") &&
                (method == null || called.bareMethodName == method)
            return if (concerned) MeddledCall(call, sent, ended, received) else call
        }
    }
    configureChannel = Consumer { it.intercept(interceptor) }
}

private class MeddledCall<Q : Any, R : Any>(
    call: ClientCall<Q, R>,
    private val sent: (Any, Metadata) -> Unit,
    private val ended: (Status) -> Status,
    private val received: (Any) -> Any,
) : SimpleForwardingClientCall<Q, R>(call) {
    private val headers = Metadata()
    private var forced: Status? = null

    override fun sendMessage(message: Q) {
        sent(message, headers)
        super.sendMessage(message)
    }

    override fun start(listener: Listener<R>, headers: Metadata) {
        this.headers.merge(headers)
        super.start(MeddledListener(listener), headers)
    }

    private inner class MeddledListener(listener: Listener<R>) :
        SimpleForwardingClientCallListener<R>(listener) {
        @Suppress("UNCHECKED_CAST")
        override fun onMessage(message: R) {
            val changed = received(message)
            if (changed !is Status) return super.onMessage(changed as R)
            forced = changed
            cancel("meddled with", null)
        }

        override fun onClose(status: Status, trailers: Metadata) =
            super.onClose(forced ?: ended(status), trailers)
    }
}

/** Makes a client's sockets, and can cut them. */
class Wire : SocketFactory() {
    val sockets = CopyOnWriteArrayList<Socket>()

    fun cut() = sockets.forEach(Socket::close)

    override fun createSocket(host: InetAddress, port: Int) = Socket(host, port).also(sockets::add)

    override fun createSocket(host: String, port: Int) =
        createSocket(InetAddress.getByName(host), port)

    override fun createSocket(host: String, port: Int, from: InetAddress, fromPort: Int) =
        createSocket(host, port)

    override fun createSocket(host: InetAddress, port: Int, from: InetAddress, fromPort: Int) =
        createSocket(host, port)
}

/** A TCP proxy to [target] whose open connections can die without a word. */
class Relay(target: String) : Closeable {
    private val listener = silentNode()
    private val sockets = CopyOnWriteArrayList<Socket>()

    @Volatile private var dead = emptySet<Socket>()

    val address = listener.address
    val connections get() = sockets.size / 2

    init {
        val (host, port) = target.split(":")
        forever {
            val ends = listOf(listener.accept(), Socket(host, port.toInt())).also(sockets::addAll)
            for ((from, to) in listOf(ends, ends.asReversed())) {
                val bytes = ByteArray(65536)
                forever {
                    val count = from.getInputStream().read(bytes)
                    if (from !in dead) to.getOutputStream().write(bytes, 0, count)
                    check(count >= 0)
                }
            }
        }
    }

    fun cut() = sockets.forEach(Socket::close)

    fun dropSilently() {
        dead = sockets.toSet()
    }

    override fun close() = (sockets + listener).forEach(Closeable::close)

    private fun forever(step: () -> Unit) =
        thread(isDaemon = true) { runCatching { while (true) step() } }
}

/** Takes connections and never answers. */
fun silentNode() = ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))

/** Drops each connection at once. */
fun brokenNode() = silentNode().apply {
    thread(isDaemon = true) { runCatching { while (true) accept().close() } }
}

val ServerSocket.address get() = "127.0.0.1:$localPort"
