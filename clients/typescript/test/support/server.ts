import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

/** Tests run in their client's folder. */
export const KOZYR = resolve("../../.venv/bin/kozyr");
/** The user's own settings must not send a test to a real database. */
const ownEnv = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("KOZYR_")));

/** A real `kozyr serve`, on free ports and with a data folder of its own. */
export class Server {
  private constructor(
    /** The HTTP port's host:port. */
    readonly address: string,
    readonly grpcAddress: string,
    private child: ChildProcess,
    readonly folder: string,
    private readonly flags: string[],
  ) {}

  static async start(...flags: string[]): Promise<Server> {
    const folder = await mkdtemp(join(tmpdir(), "kozyr-test-"));
    return Server.#serve(folder, "127.0.0.1:0", "127.0.0.1:0", flags);
  }

  static async #serve(folder: string, http: string, grpc: string, flags: string[]) {
    const ports = ["--listen", grpc, "--http-listen", http];
    const command = ["serve", "--data-dir", folder, ...ports, "--bot-pause-ms", "0", ...flags];
    const child = spawn(KOZYR, command, { env: ownEnv(), stdio: ["ignore", "pipe", "inherit"] });
    process.once("exit", () => child.kill());
    let grpcAddress = "";
    for await (const line of createInterface(child.stdout)) {
      grpcAddress = /^ +gRPC +(\S+)/.exec(line)?.[1] ?? grpcAddress;
      const address = /^ +Web +http:\/\/(\S+)/.exec(line)?.[1];
      if (address) return new Server(address, grpcAddress, child, folder, flags);
    }
    throw new Error("kozyr serve did not start");
  }

  async token(role: string, subject: string, seconds = 3600): Promise<string> {
    return this.kozyr("token", "--role", role, "--subject", subject, "--ttl", String(seconds));
  }

  /** Runs a command on the server's folder, and gives what it printed. */
  async kozyr(...words: string[]): Promise<string> {
    const command = [...words, "--data-dir", this.folder];
    return (await promisify(execFile)(KOZYR, command, { env: ownEnv() })).stdout.trim();
  }

  /** Stops the server, does something, and starts it again on the same ports. */
  async whileStopped(meanwhile: () => Promise<unknown>): Promise<void> {
    if (this.child.kill()) await once(this.child, "exit");
    await meanwhile();
    const again = await Server.#serve(this.folder, this.address, this.grpcAddress, this.flags);
    this.child = again.child;
  }

  /** Its ports still take connections, and nothing is answered. */
  freeze(): void {
    this.child.kill("SIGSTOP");
  }

  thaw(): void {
    this.child.kill("SIGCONT");
  }

  async stop(): Promise<void> {
    this.thaw();
    if (this.child.kill()) await once(this.child, "exit");
    await rm(this.folder, { recursive: true });
  }
}
