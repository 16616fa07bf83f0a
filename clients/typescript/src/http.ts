import type { DescMethod } from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AuditService } from "./gen/kozyr/v1/audit_service_pb.js";
import { FeedService } from "./gen/kozyr/v1/feed_service_pb.js";
import type { Liveness } from "./liveness.js";

const HEARTBEAT = "kozyr-heartbeat";
const PROBE_MS = 2_000;
const SEND_AGAIN_MS = 4_000;

/** The streams whose first message may be long in coming. */
export const SLOW_TO_BEGIN = new Set<DescMethod>([
  FeedService.method.subscribe,
  AuditService.method.analyzeMatches,
  AuditService.method.reviewMatch,
]);

/** Connect calls that fail soon if their node or their connection has died in silence. */
export function httpTransport(baseUrl: string, liveness: Liveness, send?: typeof fetch): Transport {
  const connect = createConnectTransport({
    baseUrl,
    useBinaryFormat: true,
    // Neither mode follows a redirect. With Connect's "error", Node's fetch no longer heeds the
    // abort signal after a garbage collection, and a stream from a dead node would never end.
    fetch: (url, init) => (send ?? fetch)(url, { ...init, redirect: "manual" }),
  });
  let probe: Promise<boolean> | undefined;

  /** Any answer will do, also a proxy's refusal. Calls that are waiting share one request. */
  function nodeAnswers(): Promise<boolean> {
    const url = `${baseUrl.replace(/\/$/, "")}/healthz`;
    const init = { method: "HEAD", mode: "no-cors", cache: "no-store" } as const;
    probe ??= (send ?? fetch)(url, { ...init, signal: AbortSignal.timeout(PROBE_MS) })
      .then(Boolean, () => false)
      .finally(() => (probe = undefined));
    return probe;
  }

  /** Ends the attempt if neither its result comes nor, where that counts, the node's answer. */
  async function unlessDead<T>(
    result: Promise<T>,
    attempt: AbortController,
    probes: boolean,
    onAlive?: () => void,
  ): Promise<T> {
    const monitor = liveness.monitor(
      async () => {
        if (!(probes && (await nodeAnswers()))) return;
        monitor.heard();
        onAlive?.();
      },
      () => attempt.abort(new ConnectError("it has gone silent", Code.Unavailable)),
    );
    try {
      const value = await result;
      monitor.heard();
      return value;
    } finally {
      monitor.stop();
    }
  }

  return {
    async unary(method, signal, timeoutMs, headers, input) {
      const attempt = new AbortController();
      const hangUp = () => attempt.abort();
      signal?.throwIfAborted();
      signal?.addEventListener("abort", hangUp);
      const call = () => connect.unary(method, attempt.signal, timeoutMs, headers, input);
      // On a node that is alive, a slow call looks the same as one whose own connection is dead.
      // So it is sent once more where that is harmless, and the first answer counts.
      const harmless = "requestId" in input || /^(Get|List)/.test(method.name);
      let alive = false;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const answer = new Promise<Awaited<ReturnType<typeof call>>>((resolve, reject) => {
        call().then(resolve, reject);
        timer = setTimeout(() => alive && harmless && call().then(resolve, reject), SEND_AGAIN_MS);
      });
      try {
        return await unlessDead(answer, attempt, true, () => (alive = true));
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", hangUp);
        if (alive) hangUp();
      }
    },

    /** Over HTTP/1.1 each stream has a connection of its own, and so its own heartbeats. */
    async stream(method, signal, timeoutMs, init, input) {
      const attempt = new AbortController();
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => attempt.abort(signal.reason));
      const headers = new Headers(init);
      headers.set(HEARTBEAT, "1");
      const opening = connect.stream(method, attempt.signal, timeoutMs, headers, input);
      const response = await unlessDead(opening, attempt, SLOW_TO_BEGIN.has(method));
      // A node of 0.2.0 sends none, and is probed instead.
      const probes = !response.header.has(HEARTBEAT);
      const messages = response.message[Symbol.asyncIterator]();
      const next = () => unlessDead(messages.next(), attempt, probes);
      return { ...response, message: { [Symbol.asyncIterator]: () => ({ next }) } };
    },
  };
}
