import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  Client,
  EntryBodySchema,
  fromBinary,
  type Match,
  MoveSchema,
  toJson,
  type Update,
  UpdateSchema,
} from "../../typescript/src/index";
import { KOZYR, type Server } from "../../typescript/test/support/server";

export const LESSONS = ["durak", "kozel"].map((game) => `src/lessons/${game}`);

/** Plays a lesson's record through a server, and gives what seat 0 saw and did, step by step. */
export async function recordingOf(server: Server, lesson: string): Promise<unknown[]> {
  const token = await server.token("platform", "school");
  const flags = ["--server", server.grpcAddress, "--token", token];
  const imported = await promisify(execFile)(KOZYR, ["import", ...flags, `${lesson}.toml`]);
  const matchId = /[0-9a-f]{32}/.exec(imported.stdout)?.[0] ?? "";
  const client = new Client({ server: server.address, token });
  const { entries } = await client.audit.listEntries({ matchId });

  let step: { updates: unknown[]; move?: unknown } = { updates: [] };
  const steps = [step];
  const perspective = { kind: { case: "seat", value: 0 } } as const;
  for await (const update of client.table(matchId).watch({ afterVersion: 0, perspective })) {
    if (!update.view) continue;
    const { body = new Uint8Array() } = entries[update.version - 1] ?? {};
    const command = fromBinary(EntryBodySchema, body).command?.kind;
    if (command?.case === "play" && command.value.playerId === "learner" && command.value.move) {
      step.move = toJson(MoveSchema, command.value.move);
      step = { updates: [] };
      steps.push(step);
    }
    step.updates.push(toJson(UpdateSchema, timeless(update)));
  }
  return steps;
}

/** Without what differs from one run to the next. */
function timeless({ match, ...update }: Update): Update {
  const hash = new Uint8Array();
  const times = { createTime: undefined, startTime: undefined, endTime: undefined };
  const chance = { matchId: "", inviteCode: "", commitment: undefined, seeds: undefined };
  const plain: Match | undefined = match && { ...match, ...times, ...chance };
  return { ...update, hash, time: undefined, receipt: undefined, match: plain };
}
