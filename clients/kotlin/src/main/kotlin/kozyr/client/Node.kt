package kozyr.client

import com.google.protobuf.Empty
import com.google.protobuf.StringValue
import io.grpc.CallOptions
import io.grpc.Channel
import io.grpc.ClientCall
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener
import io.grpc.ManagedChannel
import io.grpc.ManagedChannelBuilder
import io.grpc.Metadata
import io.grpc.MethodDescriptor
import io.grpc.Status
import io.grpc.StatusException
import io.grpc.kotlin.ClientCalls
import io.grpc.protobuf.lite.ProtoLiteUtils
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.cancel
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlin.time.TimeSource

private val QUIET_TIME = 2.5.seconds // a little longer than between two heartbeats
private val ANSWER_TIME = 2.seconds
private val ANSWER_STEP = 250.milliseconds

/** After a channel was given up, so that a network that is only slow gets through. */
private val LONG_ANSWER_TIME = 8.seconds

private val SILENT = Status.UNAVAILABLE.withDescription("it has gone silent")

/** A node answers this at once, and then every two seconds. One of 0.2.0 answers only once. */
private val HEARTBEAT = StringValue.of("kozyr-heartbeat")
private val HEALTH_WATCH = MethodDescriptor
    .newBuilder(
        ProtoLiteUtils.marshaller(StringValue.getDefaultInstance()),
        ProtoLiteUtils.marshaller(Empty.getDefaultInstance()),
    )
    .setFullMethodName("grpc.health.v1.Health/Watch")
    .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
    .build()

/** The way to one address. It replaces a channel that has died. */
internal class Node(val address: String, private val builder: ManagedChannelBuilder<*>) :
    Channel() {
    private var current = MonitoredChannel(builder.build(), ANSWER_TIME)
    private var closed = false

    @Synchronized
    override fun <Q, R> newCall(
        method: MethodDescriptor<Q, R>,
        options: CallOptions,
    ): ClientCall<Q, R> {
        if (current.dead && !closed) current = MonitoredChannel(builder.build(), LONG_ANSWER_TIME)
        return current.newCall(method, options)
    }

    @Synchronized
    override fun authority(): String = current.channel.authority()

    @Synchronized
    fun enterIdle() = current.channel.enterIdle()

    @Synchronized
    fun close() {
        closed = true
        current.close()
    }
}

/**
 * It is given up when its node has been silent for too long. gRPC's own pings will not do: they
 * are at least 10 seconds apart, and a proxy answers them itself.
 */
private class MonitoredChannel(val channel: ManagedChannel, private var answerTime: Duration) {
    @Volatile var dead = false
        private set

    private val scope = CoroutineScope(Dispatchers.Default)
    private var calls = 0
    private var heardAt = TimeSource.Monotonic.markNow()
    private var answerDue = false
    private var monitored = false

    fun <Q, R> newCall(method: MethodDescriptor<Q, R>, options: CallOptions): ClientCall<Q, R> =
        object : SimpleForwardingClientCall<Q, R>(channel.newCall(method, options)) {
            override fun start(listener: Listener<R>, headers: Metadata) {
                beginCall()
                super.start(Hearing(listener), headers)
            }
        }

    fun close() {
        scope.cancel()
        channel.shutdownNow()
    }

    private inner class Hearing<R>(listener: ClientCall.Listener<R>) :
        SimpleForwardingClientCallListener<R>(listener) {
        override fun onMessage(message: R) {
            heard()
            super.onMessage(message)
        }

        override fun onClose(status: Status, trailers: Metadata) {
            endCall()
            super.onClose(if (dead && status.code == SILENT.code) SILENT else status, trailers)
        }
    }

    @Synchronized
    private fun beginCall() {
        calls++
        answerDue = true
        if (monitored) return
        monitored = true
        heardAt = TimeSource.Monotonic.markNow()
        scope.launch { giveUpWhenSilent() }
    }

    @Synchronized
    private fun endCall() = calls--

    @Synchronized
    private fun heard() {
        heardAt = TimeSource.Monotonic.markNow()
        answerDue = false
        answerTime = ANSWER_TIME
    }

    @Synchronized
    private fun staysMonitored() = (calls > 0 || answerDue).also { monitored = it }

    private suspend fun giveUpWhenSilent() {
        var heartbeats: Job? = null
        while (staysMonitored()) {
            val (since, patience) = synchronized(this) { heardAt to answerTime }
            val left = QUIET_TIME - since.elapsedNow()
            if (left.isPositive()) {
                delay(left)
                continue
            }
            heartbeats?.cancel()
            heartbeats = scope.launch { hearHeartbeats() }
            // Counting steps does not blame the node for this program's own stalls.
            dead = (1..(patience / ANSWER_STEP).toInt()).all {
                delay(ANSWER_STEP)
                synchronized(this) { heardAt == since }
            }
            if (dead) return close()
        }
        heartbeats?.cancel()
    }

    private suspend fun hearHeartbeats() {
        try {
            ClientCalls.serverStreamingRpc(channel, HEALTH_WATCH, HEARTBEAT).collect { heard() }
        } catch (refusal: StatusException) {
            // A refusal is a sign of life too, as from a proxy that passes only Kozyr's own calls.
            if (refusal.status.code != Status.Code.UNAVAILABLE) heard()
        }
    }
}
