package kozyr.client

import io.grpc.Metadata
import io.grpc.Status
import io.grpc.StatusException
import io.grpc.kotlin.ClientCalls
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.launch
import kozyr.v1.MatchServiceGrpc
import kozyr.v1.SessionCommand
import kozyr.v1.SessionReply
import kozyr.v1.copy
import kozyr.v1.sessionCommand
import kozyr.v1.sessionRequest
import java.util.concurrent.ConcurrentHashMap

private const val BATCH = 250
private const val MOST_UNREAD = 1000 // replies, for each watch

/**
 * Carries attempts at moves and watches on one Session for each node and token. A session never
 * reconnects: its attempts fail, and their retries open the next. It ends with its last use.
 */
internal class Sessions {
    private val open = HashMap<Pair<Node, String?>, Session>()

    /** A command's replies, up to its last. A refusal is thrown. */
    fun replies(
        node: Node,
        token: String?,
        headers: Metadata,
        command: SessionCommand,
    ): Flow<SessionReply> = flow {
        val inbox = Channel<SessionReply>(MOST_UNREAD)
        val (session, tag) = synchronized(open) {
            val session = open.getOrPut(node to token) { Session(node to token, headers) }
            session to session.ask(command, inbox)
        }
        try {
            for (reply in inbox) {
                if (reply.hasRefusal()) throw reply.refusal.toKozyr()
                if (!reply.hasWatchEnded()) emit(reply)
            }
        } finally {
            session.release(tag)
        }
    }

    private inner class Session(private val route: Pair<Node, String?>, headers: Metadata) {
        private val inboxes = ConcurrentHashMap<Int, Channel<SessionReply>>()
        private val outbox = Channel<SessionCommand>(Channel.UNLIMITED)
        private var lastTag = 0
        private var users = 0
        private val reader = CoroutineScope(Dispatchers.Default).launch { read(headers) }

        fun ask(command: SessionCommand, inbox: Channel<SessionReply>): Int {
            users++
            inboxes[++lastTag] = inbox
            outbox.trySend(command.copy { tag = lastTag })
            return lastTag
        }

        fun release(tag: Int) = synchronized(open) {
            abandon(tag)
            if (--users == 0) {
                leaveRoute()
                reader.cancel()
            }
        }

        private suspend fun read(headers: Metadata) {
            var failure = unavailable("the session ended")
            try {
                val method = MatchServiceGrpc.getSessionMethod()
                ClientCalls
                    .bidiStreamingRpc(route.first, method, batches(), headers = headers)
                    .collect { it.repliesList.forEach(::deliver) }
            } catch (status: StatusException) {
                failure = status
            } finally {
                synchronized(open) { leaveRoute() }
                inboxes.values.forEach { it.close(failure) }
            }
        }

        /** Whatever has gathered while the last batch was on its way goes in the next. */
        private fun batches() = flow {
            for (first in outbox) {
                val waiting = generateSequence(first) { outbox.tryReceive().getOrNull() }
                emit(sessionRequest { commands += waiting.take(BATCH).toList() })
            }
        }

        private fun deliver(reply: SessionReply) {
            val inbox = inboxes[reply.tag] ?: return
            if (inbox.trySend(reply).isFailure) {
                // It resumes once its reader has caught up, and holds up no other watch meanwhile.
                abandon(reply.tag)
                inbox.close(unavailable("the watch was not being read"))
            } else if (reply.hasPlayed() || reply.hasRefusal() || reply.hasWatchEnded()) {
                inboxes.remove(reply.tag)
                inbox.close()
            }
        }

        private fun abandon(tag: Int) {
            inboxes.remove(tag) ?: return
            val command = sessionCommand {
                this.tag = tag
                unwatch = SessionCommand.Unwatch.getDefaultInstance()
            }
            outbox.trySend(command)
        }

        private fun leaveRoute() {
            if (open[route] === this) open.remove(route)
        }
    }
}

private fun unavailable(why: String) = Status.UNAVAILABLE.withDescription(why).asException()
