import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A TCP proxy that fails in the ways in which a network does. */
export class FaultyProxy {
  /** "down" refuses connections, and "silent" accepts them and says nothing. */
  state: "up" | "down" | "silent" = "up";
  /** Says how many of these bytes of an answer get through before the connection is cut. */
  cutAfter: (answer: Buffer, request: string) => number | undefined = () => undefined;
  /** All that the clients have sent, as Latin-1. */
  sent = "";
  readonly #clients = new Map<Socket, string>();
  readonly #server = createServer({ noDelay: true }, (client) => this.#carry(client));

  private constructor(private readonly target: string) {}

  static async to(target: string): Promise<FaultyProxy> {
    const proxy = new FaultyProxy(target);
    await once(proxy.#server.listen(0, "127.0.0.1"), "listening");
    return proxy;
  }

  get address(): string {
    return `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** The number of open connections whose last request was for this RPC. */
  open(rpc: string): number {
    return [...this.#clients.values()].filter((request) => request.endsWith(`/${rpc}`)).length;
  }

  cut(): void {
    for (const client of this.#clients.keys()) client.destroy();
  }

  /** Leaves the open connections open, but dead, as when a phone changes networks. */
  freeze(): void {
    for (const client of this.#clients.keys()) client.cork();
  }

  /** Lets through all that the freeze has held up. */
  thaw(): void {
    for (const client of this.#clients.keys()) client.uncork();
  }

  close(): void {
    this.cut();
    this.#server.close();
  }

  #carry(client: Socket): void {
    this.#clients.set(client, "");
    client.on("error", () => {}).on("close", () => this.#clients.delete(client));
    if (this.state === "down") client.destroy();
    if (this.state !== "up") return;
    const [host, port] = this.target.split(":");
    const server = connect({ host, port: Number(port), noDelay: true });
    server.on("error", () => {}).on("close", () => client.end());
    client.on("close", () => server.destroy());
    client.on("data", (bytes) => {
      const text = bytes.toString("latin1");
      const path = /^(?:GET|POST) (\S+)/.exec(text)?.[1];
      if (path) this.#clients.set(client, path);
      this.sent += text;
      server.write(bytes);
    });
    server.on("data", (bytes) => {
      const length = this.cutAfter(bytes, this.#clients.get(client) ?? "");
      client.write(bytes.subarray(0, length));
      if (length !== undefined) server.destroy();
    });
  }
}
