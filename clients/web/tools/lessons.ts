/** Renews the lessons' recordings from their records. */
import { writeFile } from "node:fs/promises";
import { Server } from "../../typescript/test/support/server";
import { LESSONS, recordingOf } from "./recording";

const server = await Server.start();
for (const lesson of LESSONS) {
  const steps = (await recordingOf(server, lesson)).map((step) => JSON.stringify(step));
  await writeFile(`${lesson}.json`, `[\n${steps.join(",\n")}\n]\n`);
}
await server.stop();
