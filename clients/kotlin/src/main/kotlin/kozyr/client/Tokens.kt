package kozyr.client

import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kozyr.v1.Credentials
import kozyr.v1.refreshTokenRequest

/** Keeps the access token. However many calls find it expired, it is renewed once. */
internal class Tokens(options: ClientOptions, private val anonymous: Players) {
    private val mutex = Mutex()
    private val source = options.tokenSource
    private val onCredentials = options.onCredentials
    private var access = options.token?.ifBlank { null }
    private var refresh = options.refreshToken?.ifBlank { null }

    /** Null if the client has none and can get none. */
    suspend fun current(): String? = mutex.withLock {
        if (access == null) renew()
        val token = access?.trim()
        require(token.orEmpty().all { it in '!'..'~' }) { "The token is not a JWT" }
        token
    }

    /** Forgets a token that the server found expired, and says whether another can be had. */
    suspend fun expire(token: String?): Boolean = mutex.withLock {
        val renewable = refresh != null || source != null
        if (renewable && access?.trim() == token) access = null
        renewable
    }

    suspend fun signIn(credentials: Credentials) = mutex.withLock { adopt(credentials) }

    private suspend fun renew() {
        val secret = refresh
        if (secret == null) {
            access = source?.token()
        } else {
            adopt(anonymous.refreshToken(refreshTokenRequest { refreshToken = secret }).credentials)
        }
    }

    private fun adopt(credentials: Credentials) {
        access = credentials.accessToken
        refresh = credentials.refreshToken
        onCredentials?.accept(credentials)
    }
}
