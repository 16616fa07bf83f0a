import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { bytesToHex } from "@noble/hashes/utils.js";
import { BotLevel, Client } from "../src/index.js";
import { playOut } from "./support/play.js";
import { Server } from "./support/server.js";

const run = promisify(execFile);
const server = await Server.start();
after(() => server.stop());
const env = { ...process.env, KOZYR_SERVER: server.address };

test("the README's bot compiles and plays in a project that has only the packed library", async (t) => {
  const readme = await readFile("README.md", "utf8");
  assert(
    readme.includes(await readFile("examples/bot.ts", "utf8")),
    "the README shows examples/bot.ts",
  );

  const cwd = await mkdtemp(join(tmpdir(), "kozyr-project-"));
  t.after(() => rm(cwd, { recursive: true }));
  const packed = await run("npm", ["pack", "--ignore-scripts", "--pack-destination", cwd]);
  await writeFile(join(cwd, "package.json"), JSON.stringify({ type: "module" }));
  await run("npm", ["install", "--prefer-offline", `./${packed.stdout.trim()}`], { cwd });
  await copyFile("examples/bot.ts", join(cwd, "bot.ts"));
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  await run(
    resolve("node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", ...types, "bot.ts"],
    { cwd },
  );
  const { stdout } = await run(process.execPath, ["bot.js"], { cwd, env });
  assert.match(stdout, /^Place: [12]\nVerified: true\n$/);
});

test("two conformance players race with free throw-ins, and print every version", async () => {
  const host = await Client.guest({ server: server.address });
  const { matchId } = await host.create({
    rules: { game: { case: "durak", value: { throwOrder: 2, transfer: true } } },
    seats: [{}, {}, { bot: BotLevel.EASY }, { bot: BotLevel.EASY }],
  });
  const printed = await Promise.all(
    ["ann", "boris"].map(async (name) => {
      const own = { ...env, KOZYR_MATCH: matchId, KOZYR_TOKEN: await server.token("player", name) };
      return (await run(process.execPath, ["dist/conformance/player.js"], { env: own })).stdout;
    }),
  );
  const lines = (await playOut(host.table(matchId))).map(
    ({ version, hash }) => `${JSON.stringify({ version, hash: bytesToHex(hash) })}\n`,
  );
  assert.deepEqual(printed, [lines.join(""), lines.join("")]);
});
