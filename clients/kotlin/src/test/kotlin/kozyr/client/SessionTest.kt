package kozyr.client

import io.grpc.CallOptions
import io.grpc.Channel
import io.grpc.ClientCall
import io.grpc.ClientInterceptor
import io.grpc.MethodDescriptor
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.flow.first
import kozyr.v1.Reason
import kozyr.v1.playRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import java.util.concurrent.CopyOnWriteArrayList
import java.util.function.Consumer

class SessionTest {
    @Test
    fun `tables share one session`() = scene {
        val methods = CopyOnWriteArrayList<String?>()
        val client = guest {
            session = true
            onEachCall(methods::add)
        }

        client.sit(DURAK).watch().first { waiting ->
            List(3) { async { client.sit(AGAINST_BOT).playOut() } }.awaitAll()
            val request = playRequest {
                matchId = "nowhere"
                move = RESIGNATION
                seenVersion = waiting.version
            }
            refused(Reason.REASON_MATCH_NOT_FOUND) { client.matches.play(request) }
            true
        }

        assertEquals(listOf("Session"), methods.filter { it in setOf("Session", "Play", "Watch") })
    }
}

private fun ClientOptions.onEachCall(tell: (String?) -> Unit) {
    val interceptor = object : ClientInterceptor {
        override fun <Q, R> interceptCall(
            method: MethodDescriptor<Q, R>,
            options: CallOptions,
            next: Channel,
        ): ClientCall<Q, R> = next.newCall(method, options).also { tell(method.bareMethodName) }
    }
    configureChannel = Consumer { it.intercept(interceptor) }
}
