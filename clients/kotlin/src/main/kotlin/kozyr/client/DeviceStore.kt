package kozyr.client

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import java.io.File
import java.io.IOException
import java.util.concurrent.TimeUnit

private const val SEATS_KEPT_IN_MEMORY = 10_000
private const val DAYS_KEPT_IN_FOLDER = 90L
private const val EXTENSION = "kozyr"

/**
 * Holds named values for each seat. A value is written once and never changed, so that two
 * processes can share a folder.
 */
internal interface DeviceStore {
    suspend fun get(seat: String, name: String): ByteArray?

    /** Gives the value that stands, which may be an earlier one. */
    suspend fun keepFirst(seat: String, name: String, value: ByteArray): ByteArray
}

internal class MemoryStore : DeviceStore {
    private val seats = LinkedHashMap<String, HashMap<String, ByteArray>>()

    override suspend fun get(seat: String, name: String) =
        synchronized(seats) { seats[seat]?.get(name) }

    override suspend fun keepFirst(seat: String, name: String, value: ByteArray) =
        synchronized(seats) {
            val values = seats.getOrPut(seat, ::HashMap)
            if (seats.size > SEATS_KEPT_IN_MEMORY) seats.remove(seats.keys.first())
            values.getOrPut(name) { value }
        }
}

/**
 * Android 7 has no `java.nio.file`, and so no hard links. Each value has a directory instead,
 * because a rename replaces a file, but never a directory that has something in it.
 */
internal class FolderStore(path: File) : DeviceStore {
    // Lazy, since a client may be made on a thread that must not touch the disk.
    private val folder by lazy {
        if (path.mkdirs()) path.makePrivate()
        val oldest = System.currentTimeMillis() - TimeUnit.DAYS.toMillis(DAYS_KEPT_IN_FOLDER)
        path.listFiles().orEmpty()
            // A time of 0 means that another process has just renamed it.
            .filter { it.extension == EXTENSION && it.lastModified() in 1..<oldest }
            .forEach(File::deleteRecursively)
        path
    }

    override suspend fun get(seat: String, name: String) = withContext(Dispatchers.IO) {
        directory(seat, name).value.takeIf(File::exists)?.readBytes()
    }

    override suspend fun keepFirst(seat: String, name: String, value: ByteArray) =
        withContext(Dispatchers.IO) {
            val draft = directory(randomBytes(16).toHexString(), "draft")
            try {
                if (!draft.mkdir()) throw IOException("Nothing can be stored in $folder")
                draft.makePrivate()
                draft.value.outputStream().use {
                    draft.value.makePrivate()
                    it.write(value)
                    it.fd.sync()
                }
                draft.renameTo(directory(seat, name))
            } finally {
                draft.deleteRecursively()
            }
            directory(seat, name).value.readBytes()
        }

    private fun directory(seat: String, name: String) = File(folder, "$seat.$name.$EXTENSION")
}

private val File.value get() = File(this, "value")

/** Takes each right from everybody, and gives it back to the owner. */
private fun File.makePrivate() {
    for (ownerOnly in listOf(false, true)) {
        setReadable(ownerOnly, ownerOnly)
        setWritable(ownerOnly, ownerOnly)
        setExecutable(ownerOnly && isDirectory, ownerOnly)
    }
}
