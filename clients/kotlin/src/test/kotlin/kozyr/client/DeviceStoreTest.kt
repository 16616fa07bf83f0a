package kozyr.client

import org.junit.jupiter.api.Assertions.assertArrayEquals
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertNotNull
import org.junit.jupiter.api.Assertions.assertNull
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir
import java.io.File
import java.nio.file.Files
import java.nio.file.attribute.PosixFilePermissions
import java.util.concurrent.TimeUnit

private val VALUE = byteArrayOf(1)

class DeviceStoreTest {
    @Test
    fun `a value is written once`(@TempDir folder: File) = scene {
        for (store in listOf(MemoryStore(), FolderStore(folder))) {
            store.keepFirst("seat", "lock", VALUE)
            assertArrayEquals(VALUE, store.keepFirst("seat", "lock", byteArrayOf(2)))
        }
    }

    @Test
    fun `memory forgets the oldest seat`() = scene {
        val store = MemoryStore()
        for (seat in 0..10_000) store.keepFirst("$seat", "lock", VALUE)
        assertNull(store.get("0", "lock"))
        assertNotNull(store.get("1", "lock"))
    }

    @Test
    fun `a folder is private, and loses only its own old files`(@TempDir parent: File) = scene {
        val folder = parent.resolve("device")
        for (seat in listOf("old", "young")) FolderStore(folder).keepFirst(seat, "lock", VALUE)
        val modes = folder.walk()
            .map { PosixFilePermissions.toString(Files.getPosixFilePermissions(it.toPath())) }
        assertEquals(setOf("rwx------", "rw-------"), modes.toSet())
        folder.resolve("notes").writeText("")
        val ages = mapOf("notes" to 91L, "old.lock.kozyr" to 91L, "young.lock.kozyr" to 89L)
        for ((name, days) in ages) {
            val time = System.currentTimeMillis() - TimeUnit.DAYS.toMillis(days)
            folder.resolve(name).setLastModified(time)
        }

        assertNull(FolderStore(folder).get("old", "lock"))

        assertEquals(setOf("notes", "young.lock.kozyr"), folder.list()?.toSet())
    }
}
