import {
  create,
  type DescMessage,
  type DescMethodServerStreaming,
  type DescMethodUnary,
  type DescService,
  equals,
  isMessage,
  type Message,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { Code, ConnectError, makeAnyClient, type Transport } from "@connectrpc/connect";
import { createAsyncIterable } from "@connectrpc/connect/protocol";
import { randomBytes } from "@noble/hashes/utils.js";
import { Backoff } from "./backoff.js";
import { fromConnect, isTransient, KozyrError } from "./errors.js";
import { GrantEntryRequestSchema } from "./gen/kozyr/v1/lobby_service_pb.js";
import { httpTransport, SLOW_TO_BEGIN } from "./http.js";
import { Liveness } from "./liveness.js";
import { withSession } from "./session/transport.js";
import type { Tokens } from "./tokens.js";

const RETRY_FOR_MS = 60_000;
const ATTEMPT_TIMEOUT_MS = 10_000;
const SILENCE_MS = 45_000;

export interface ConnectionOptions {
  /** The server's HTTP address, as a URL or `host:port`. Separate several with commas. */
  server: string;
  /** How long a failed call is retried. The default is a minute. */
  retryForMs?: number;
  /** How long one attempt at a call may take. The default is 10 seconds. */
  attemptTimeoutMs?: number;
  /** A stream that is silent for this long is reopened even if its node answers. The default is 45 seconds. */
  silenceMs?: number;
  /**
   * Whether tables, quick matches and the inbox share one WebSocket. The default is no.
   * With "per-match", each match has a WebSocket of its own, which a proxy can route.
   */
  session?: boolean | "per-match";
  /** Used in place of the global `fetch`. */
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** Ends the call, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** Takes the place of the client's `retryForMs`. It may be `Infinity`. */
  retryForMs?: number;
}

export interface StreamOptions extends CallOptions {
  /** Called with false when the stream is cut, and with true when it is open. */
  onConnection?: (connected: boolean) => void;
}

/** The unary calls of a service. */
export type Calls<S extends DescService> = {
  [Name in keyof S["method"] as S["method"][Name] extends { methodKind: "unary" }
    ? Name
    : never]: S["method"][Name] extends DescMethodUnary<infer I, infer O>
    ? (request: MessageInitShape<I>, options?: CallOptions) => Promise<MessageShape<O>>
    : never;
};

interface Node {
  address: string;
  transport: Transport;
}

/** Makes calls that outlast cut connections, stopped nodes and expired tokens. */
export class Connection {
  readonly #nodes: Node[];
  #turn = 0;

  constructor(
    private readonly options: ConnectionOptions,
    private readonly tokens: Tokens,
  ) {
    const { session = false } = options;
    if (![true, false, "per-match"].includes(session)) {
      throw new TypeError(`session is true, false or "per-match", not ${JSON.stringify(session)}`);
    }
    this.#nodes = options.server.split(",").map((text) => {
      const address = baseUrl(text.trim());
      const liveness = new Liveness();
      const transport = httpTransport(address, liveness, options.fetch);
      if (!session) return { address, transport };
      const renew = async (token: string) => (tokens.expire(token) ? tokens.current() : undefined);
      const perMatch = session === "per-match";
      return { address, transport: withSession(transport, address, perMatch, { liveness, renew }) };
    });
  }

  calls<S extends DescService>(service: S): Calls<S> {
    return makeAnyClient(service, (method) =>
      method.methodKind === "unary"
        ? (request, options) => this.call(method as DescMethodUnary, request, options)
        : null,
    ) as Calls<S>;
  }

  async call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    init: MessageInitShape<I>,
    options: CallOptions = {},
  ): Promise<MessageShape<O>> {
    const { signal } = options;
    const request = withRequestId(create(method.input, init));
    const timeoutMs = this.options.attemptTimeoutMs ?? ATTEMPT_TIMEOUT_MS;
    const backoff = this.#backoff(options);
    for (;;) {
      const node = this.#node;
      let token: string | undefined;
      try {
        token = await this.tokens.current();
        const headers = headersOf(request, token);
        return (await node.transport.unary(method, signal, timeoutMs, headers, request)).message;
      } catch (thrown) {
        signal?.throwIfAborted();
        await backoff.pauseAfter(this.#recover(thrown, node, token));
      }
    }
  }

  /**
   * Gives a stream's messages until the server ends it in good order. `request` is asked anew for
   * each attempt, so that it can say where to resume. A node that does not begin the stream within
   * one attempt's time has failed, unless the stream is `SLOW_TO_BEGIN`.
   */
  async *stream<I extends DescMessage, O extends DescMessage>(
    method: DescMethodServerStreaming<I, O>,
    request: () => MessageInitShape<I>,
    options: StreamOptions = {},
  ): AsyncGenerator<MessageShape<O>, void> {
    const { signal, onConnection } = options;
    const [slowToBegin, nothing] = [SLOW_TO_BEGIN.has(method), create(method.output)];
    const { silenceMs = SILENCE_MS, attemptTimeoutMs = ATTEMPT_TIMEOUT_MS } = this.options;
    const backoff = this.#backoff(options);
    for (;;) {
      signal?.throwIfAborted();
      const node = this.#node;
      const attempt = new AbortController();
      const hangUp = () => attempt.abort();
      signal?.addEventListener("abort", hangUp);
      let token: string | undefined;
      let open = false;
      const heard = <T>(next: Promise<T>) =>
        unlessSilent(next, open || slowToBegin ? silenceMs : attemptTimeoutMs, attempt);
      try {
        token = await this.tokens.current();
        const init = request();
        const input = createAsyncIterable([init]);
        const response = await heard(
          node.transport.stream(method, attempt.signal, undefined, headersOf(init, token), input),
        );
        const messages = response.message[Symbol.asyncIterator]();
        for (;;) {
          const next = await heard(messages.next());
          if (next.done) return;
          signal?.throwIfAborted();
          const isHeartbeat = equals(method.output, next.value, nothing);
          if (isHeartbeat && !open && !slowToBegin) continue;
          if (!open) onConnection?.(true);
          open = true;
          backoff.reset();
          if (!isHeartbeat) yield next.value;
        }
      } catch (thrown) {
        signal?.throwIfAborted();
        // A later silence is no failure, as there may be nothing to say.
        if (open && attempt.signal.aborted) continue;
        const error = this.#recover(thrown, node, token);
        if (error.reason !== "TOKEN_EXPIRED") onConnection?.(false);
        await backoff.pauseAfter(error);
      } finally {
        signal?.removeEventListener("abort", hangUp);
        hangUp();
      }
    }
  }

  /** The whole text of an export. It cannot resume, so each attempt starts afresh. */
  async text<I extends DescMessage, O extends GenMessage<Message & { chunk: Uint8Array }>>(
    method: DescMethodServerStreaming<I, O>,
    init: MessageInitShape<I>,
    options?: CallOptions,
  ): Promise<string> {
    let chunks: Uint8Array<ArrayBuffer>[] = [];
    const request = () => {
      chunks = [];
      return init;
    };
    for await (const { chunk } of this.stream(method, request, options)) {
      chunks.push(new Uint8Array(chunk));
    }
    return new Blob(chunks).text();
  }

  get #node(): Node {
    return this.#nodes[this.#turn % this.#nodes.length] as Node;
  }

  /** Calls that fail together move on by one node, not by one each. */
  #leave(node: Node): void {
    if (this.#node === node) this.#turn++;
  }

  #backoff({ retryForMs, signal }: CallOptions): Backoff {
    return new Backoff(retryForMs ?? this.options.retryForMs ?? RETRY_FOR_MS, signal);
  }

  /** Gets ready for another attempt, or throws if none can help. */
  #recover(thrown: unknown, node: Node, token: string | undefined): KozyrError {
    const error = thrown instanceof ConnectError ? fromConnect(thrown, node.address) : thrown;
    if (!(error instanceof KozyrError)) throw error;
    if (error.reason === "TOKEN_EXPIRED" && this.tokens.expire(token)) return error;
    if (!isTransient(error)) throw error;
    if (error.code !== Code.ResourceExhausted) this.#leave(node);
    return error;
  }
}

export function withRequestId<T extends object>(request: T): T {
  const lacksOne = "requestId" in request && !request.requestId;
  return lacksOne ? { ...request, requestId: base64Encode(randomBytes(12), "url") } : request;
}

function headersOf(request: object, token: string | undefined): Headers {
  const headers = new Headers();
  if (token) {
    // Headers would quote the token in its own error.
    if (/[^!-~]/.test(token.trim())) throw new TypeError("The token is not a JWT");
    headers.set("authorization", `Bearer ${token.trim()}`);
  }
  const matchId = matchNamedIn(request);
  if (/^[0-9a-f]{32}$/.test(matchId)) headers.set("kozyr-match-id", matchId);
  return headers;
}

function matchNamedIn(request: object): string {
  if (isMessage(request, GrantEntryRequestSchema) && request.place.case === "matchId") {
    return request.place.value;
  }
  return "matchId" in request ? String(request.matchId) : "";
}

function baseUrl(address: string): string {
  const url = address.includes("://") ? address : `http://${address}`;
  try {
    if (/^https?:$/.test(new URL(url).protocol)) return url;
  } catch {}
  throw new TypeError(`${JSON.stringify(address)} is not an HTTP URL or a host:port`);
}

async function unlessSilent<T>(next: Promise<T>, ms: number, attempt: AbortController): Promise<T> {
  const timer = setTimeout(
    () => attempt.abort(new ConnectError("no answer", Code.DeadlineExceeded)),
    ms,
  );
  try {
    return await next;
  } finally {
    clearTimeout(timer);
  }
}
