package kozyr.client

import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir
import java.io.File

private val PLACE = Regex("Place: [12]")

/** These run once the library is installed. */
class ExamplesIT {
    @Test
    fun `the README's bot plays`() {
        val source = File("examples/kotlin/Bot.kt").readText().substringAfter("\n\n")
        assertTrue(source in File("README.md").readText())
        val java = "${System.getProperty("java.home")}/bin/java"
        val classes = System.getProperty("java.class.path")
        val printed = output(java, "-cp", classes, "example.BotKt", server = Server.shared)
        assertTrue(PLACE in printed, printed)
    }

    @Test
    fun `the Java bot plays from a project outside the checkout`(@TempDir project: File) {
        File("examples/java").copyRecursively(project)
        val printed =
            output("mvn", "-q", "compile", "exec:exec", server = Server.shared, folder = project)
        assertTrue(PLACE in printed, printed)
    }
}
