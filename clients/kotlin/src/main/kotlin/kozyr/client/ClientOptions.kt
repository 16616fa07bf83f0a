package kozyr.client

import io.grpc.okhttp.OkHttpChannelBuilder
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.runInterruptible
import kozyr.v1.Credentials
import java.io.File
import java.util.concurrent.Callable
import java.util.function.Consumer
import javax.net.ssl.SSLSocketFactory

/** How a [Client] signs in and connects. The defaults suit a guest who has yet to sign in. */
class ClientOptions {
    /** The JWT to begin with. */
    var token: String? = null

    /** Gives a JWT when there is none, and whenever the last has expired. */
    var tokenSource: TokenSource? = null

    /** Signs in a guest who has been here before, in place of [tokenSource]. */
    var refreshToken: String? = null

    /** Gets a guest's credentials whenever they are new, to store them. Calls wait for it. */
    var onCredentials: Consumer<Credentials>? = null

    /** The Ed25519 public keys to trust. The default is those that the server lists. */
    var keys: List<ByteArray>? = null

    /**
     * Keeps the keys and seeds of signed play across restarts, for 90 days. Each player or platform
     * needs its own. By default they are in memory, for the latest 10,000 seats.
     */
    var deviceFolder: File? = null

    /** Turns TLS on for every address. Without it, only `https://` addresses use TLS. */
    var tls: SSLSocketFactory? = null

    /** How long a failed call is retried. */
    var retryForMillis: Long = 60_000

    /** How long one attempt at a call may take. */
    var attemptTimeoutMillis: Long = 10_000

    /** Puts the moves and watches of all tables on one Session, which costs the server less. */
    var session: Boolean = false

    /** Has the last word on each address's channel, such as to add an interceptor. */
    var configureChannel: Consumer<OkHttpChannelBuilder>? = null
}

/** Gives a fresh JWT, such as from a platform's own sign-in. */
fun interface TokenSource {
    suspend fun token(): String

    companion object {
        /** For Java: a source that may block. */
        @JvmStatic
        fun blocking(source: Callable<String>): TokenSource =
            TokenSource { runInterruptible(Dispatchers.IO) { source.call() } }
    }
}
