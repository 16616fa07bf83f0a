package kozyr.client

import java.io.Closeable
import java.io.File
import kotlin.concurrent.thread
import kotlin.io.path.createTempDirectory

val KOZYR: String = File("../../.venv/bin/kozyr").absolutePath

private fun process(command: List<String>) = ProcessBuilder(command).apply {
    environment().keys.removeIf { it.startsWith("KOZYR_") }
}

/** Gives what a command printed, and fails if the command does. */
fun output(vararg command: String, server: Server? = null, folder: File? = null): String {
    val builder = process(command.toList()).directory(folder).redirectErrorStream(true)
    if (server != null) builder.environment()["KOZYR_SERVER"] = server.address
    val running = builder.start()
    val printed = running.inputStream.reader().readText()
    check(running.waitFor() == 0) { "${command.toList()} failed:\n$printed" }
    return printed
}

/** A real `kozyr serve`. */
class Server(vararg flags: String) : Closeable {
    private val dataDir = createTempDirectory("kozyr-").toFile()
    private val log = dataDir.resolve("log")
    private val running = process(
        listOf(KOZYR, "serve", "--data-dir", "$dataDir", *flags) +
            listOf("--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0") +
            listOf("--bot-pause-ms", "0", "--bot-workers", "0"),
    ).redirectError(log).start()

    init {
        Runtime.getRuntime().addShutdownHook(thread(start = false) { close() })
    }

    val address = running.inputStream.bufferedReader().lineSequence()
        .firstNotNullOfOrNull { Regex("""gRPC +(\S+)""").find(it)?.groupValues?.get(1) }
        ?: error("The server did not start: ${log.readText()}")

    fun token(role: String, subject: String, vararg flags: String): String {
        val caller = arrayOf("--role", role, "--subject", subject)
        return output(KOZYR, "token", "--data-dir", "$dataDir", *caller, *flags)
    }

    override fun close() {
        running.destroyForcibly().waitFor()
        dataDir.deleteRecursively()
    }

    companion object {
        /** For the tests that do not need a server of their own. */
        @JvmStatic val shared by lazy { Server() }
    }
}
