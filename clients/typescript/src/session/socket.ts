import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { fromRefusal, KozyrError } from "../errors.js";
import {
  type SessionCommand,
  SessionCommandSchema,
  type SessionReply,
  SessionRequestSchema,
  SessionResponseSchema,
} from "../gen/kozyr/v1/match_service_pb.js";
import type { Liveness, Monitor } from "../liveness.js";
import { onWake } from "../waking.js";

const BATCH = 100;
const MOST_UNREAD = 1_000;
const IDLE_MS = 1_000;
const RENEW_AFTER = 0.8; // of a token's remaining life
const LAST_REPLIES = [
  "played",
  "joined",
  "seedRevealed",
  "deviceChanged",
  "signalSent",
  "reclaimed",
  "quickMatchCancelled",
  "refusal",
  "watchEnded",
];
const SHORTEST_RENEWAL_MS = 1_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type CommandKind = MessageInitShape<typeof SessionCommandSchema>["kind"];
export type ReplyKind = SessionReply["kind"];
type Timer = ReturnType<typeof setTimeout> | undefined;

export interface SocketOptions {
  url: string;
  liveness: Liveness;
  /** Gives a successor to a token that is about to expire, if one can be had. */
  renew: (token: string) => Promise<string | undefined>;
}

/** The replies to one command that its caller has yet to take. */
class Inbox {
  readonly items: (ReplyKind | KozyrError)[] = [];
  wake = () => {};

  put(item: ReplyKind | KozyrError): void {
    this.items.push(item);
    this.wake();
  }
}

/** One WebSocket, until it fails or has been idle for a moment. It never reconnects. */
export class SessionSocket {
  ended = false;
  readonly #inboxes = new Map<number, Inbox>();
  readonly #monitor: Monitor;
  readonly #stopListening = onWake(() => this.#monitor.check());
  #outbox: SessionCommand[] = [];
  #socket: WebSocket | undefined;
  #lastTag = 0;
  #token = "";
  #sentToken = "";
  #expiry = 0;
  #idleness: Timer;
  #renewal: Timer;

  constructor(private readonly options: SocketOptions) {
    this.#monitor = options.liveness.monitor(
      () => this.#probe(),
      () => this.#end(this.#failure("it has gone silent")),
    );
    this.#open().catch((cause) => this.#end(this.#failure(String(cause))));
  }

  /** Gives the command's replies, up to its last. Leaving the loop early stops a watch. */
  async *ask(kind: CommandKind, token: string, signal?: AbortSignal): AsyncGenerator<ReplyKind> {
    const [tag, inbox] = [++this.#lastTag, new Inbox()];
    const wake = () => inbox.wake();
    const abandon = () => {
      if (this.#forget(tag)) this.#send(tag, { case: "unwatch", value: {} });
      wake();
    };
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abandon);
    if (this.ended) throw this.#failure("the session has ended");
    this.#inboxes.set(tag, inbox);
    this.#token = token;
    this.#send(tag, kind);
    clearTimeout(this.#idleness);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const item = inbox.items.shift();
        if (item instanceof KozyrError) throw item;
        if (item?.case === "watchEnded") return;
        if (item) yield item;
        else await new Promise<void>((resolve) => (inbox.wake = resolve));
      }
    } finally {
      signal?.removeEventListener("abort", abandon);
      abandon();
    }
  }

  async #open(): Promise<void> {
    // Node has had its own since version 22.
    const Socket = globalThis.WebSocket ?? (await import("ws")).WebSocket;
    if (this.ended) return;
    const socket = new Socket(this.options.url, "kozyr.v1.proto");
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#flush();
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    socket.onclose = socket.onerror = () => this.#end(this.#failure("the connection was closed"));
    this.#socket = socket;
  }

  #send(tag: number, kind: CommandKind): void {
    this.#outbox.push(create(SessionCommandSchema, { tag, kind }));
    queueMicrotask(() => this.#flush());
  }

  /** A browser can neither send a ping nor see one, but a token is always answered. */
  #probe(): void {
    this.#sentToken = "";
    this.#flush();
  }

  #flush(): void {
    const socket = this.#socket;
    if (this.ended || !socket || socket.readyState !== socket.OPEN) return;
    const send = (fields: { token: string } | { commands: SessionCommand[] }) =>
      socket.send(toBinary(SessionRequestSchema, create(SessionRequestSchema, fields)));
    // The token goes alone, since a message before the sign-in has to be small.
    if (this.#token !== this.#sentToken) send({ token: this.#token });
    this.#sentToken = this.#token;
    while (this.#outbox.length) send({ commands: this.#outbox.splice(0, BATCH) });
  }

  #receive(bytes: Uint8Array): void {
    const { replies, signedIn, refusal } = fromBinary(SessionResponseSchema, bytes);
    this.#monitor.heard();
    if (signedIn?.expireTime) this.#renewBefore(timestampMs(signedIn.expireTime));
    for (const reply of replies) this.#deliver(reply);
    if (refusal) this.#end(fromRefusal(refusal));
  }

  #deliver({ tag, kind }: SessionReply): void {
    const inbox = this.#inboxes.get(tag);
    if (!inbox) return;
    inbox.put(kind.case === "refusal" ? fromRefusal(kind.value) : kind);
    if (LAST_REPLIES.includes(kind.case ?? "")) {
      this.#forget(tag);
    } else if (inbox.items.length >= MOST_UNREAD) {
      // It resumes once its reader has caught up, and holds up no other watch meanwhile.
      this.#forget(tag);
      this.#send(tag, { case: "unwatch", value: {} });
      inbox.put(this.#failure("the watch was not being read"));
    }
  }

  #forget(tag: number): boolean {
    if (!this.#inboxes.delete(tag)) return false;
    if (!this.#inboxes.size) {
      this.#idleness = setTimeout(() => this.#end(this.#failure("it was idle")), IDLE_MS);
    }
    return true;
  }

  #renewBefore(expiry: number): void {
    if (expiry === this.#expiry) return; // the answer to a probe
    this.#expiry = expiry;
    const renew = async () => {
      // If this fails, the session ends with its token, and the next one tries again.
      this.#token = (await this.options.renew(this.#token).catch(() => undefined)) ?? this.#token;
      this.#flush();
    };
    const delay = RENEW_AFTER * (expiry - Date.now());
    clearTimeout(this.#renewal);
    if (!this.ended && delay > SHORTEST_RENEWAL_MS && delay < LONGEST_TIMER_MS) {
      this.#renewal = setTimeout(renew, delay);
    }
  }

  #end(error: KozyrError): void {
    if (this.ended) return;
    this.ended = true;
    this.#monitor.stop();
    this.#stopListening();
    for (const timer of [this.#idleness, this.#renewal]) clearTimeout(timer);
    for (const inbox of this.#inboxes.values()) inbox.put(error);
    this.#inboxes.clear();
    this.#socket?.close();
  }

  #failure(cause: string): KozyrError {
    return new KozyrError(`The session at ${this.options.url} failed: ${cause}`, Code.Unavailable);
  }
}
