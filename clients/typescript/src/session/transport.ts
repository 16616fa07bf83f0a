import { create, type DescMethod, type MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { LobbyService } from "../gen/kozyr/v1/lobby_service_pb.js";
import { MatchService } from "../gen/kozyr/v1/match_service_pb.js";
import { type CommandKind, type ReplyKind, SessionSocket, type SocketOptions } from "./socket.js";

const COMMANDS = new Map<DescMethod, string>([
  [MatchService.method.play, "play"],
  [MatchService.method.joinMatch, "join"],
  [MatchService.method.revealSeed, "revealSeed"],
  [MatchService.method.changeDevice, "changeDevice"],
  [MatchService.method.watch, "watch"],
  [LobbyService.method.quickMatch, "quickMatch"],
  [MatchService.method.reclaimSeat, "reclaimSeat"],
  [MatchService.method.sendSignal, "sendSignal"],
  [LobbyService.method.cancelQuickMatch, "cancelQuickMatch"],
  [LobbyService.method.watchInbox, "watchInbox"],
]);

/**
 * Sends the calls that a session can carry over WebSockets, and the others as before. To its
 * caller each is still a call of its own, which is retried and resumed in the usual way.
 */
export function withSession(
  others: Transport,
  baseUrl: string,
  perMatch: boolean,
  options: Omit<SocketOptions, "url">,
): Transport {
  const url = `${baseUrl.replace(/^http/, "ws").replace(/\/$/, "")}/${MatchService.typeName}/Session`;
  const sockets = new Map<string, SessionSocket>();

  function ask(method: DescMethod, value: unknown, init?: HeadersInit, signal?: AbortSignal) {
    const headers = new Headers(init);
    const match = headers.get("kozyr-match-id");
    const key = (perMatch && match) || "";
    for (const [each, { ended }] of sockets) if (ended) sockets.delete(each);
    const socket =
      sockets.get(key) ??
      new SessionSocket({ ...options, url: match ? `${url}?match=${match}` : url });
    sockets.set(key, socket);
    const token = headers.get("authorization")?.replace("Bearer ", "") ?? "";
    return socket.ask({ case: COMMANDS.get(method), value } as CommandKind, token, signal);
  }

  return {
    async unary(method, signal, timeoutMs, headers, input) {
      if (!COMMANDS.has(method)) return others.unary(method, signal, timeoutMs, headers, input);
      const attempt = new AbortController();
      const abort = () => attempt.abort(new ConnectError("no answer", Code.DeadlineExceeded));
      const timer = setTimeout(abort, timeoutMs);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      try {
        for await (const reply of ask(method, input, headers, attempt.signal)) {
          return { ...metadataOf(method), stream: false, message: responseIn(reply, method) };
        }
        throw new ConnectError("no answer", Code.Unavailable);
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      }
    },

    async stream(method, signal, timeoutMs, headers, input) {
      if (!COMMANDS.has(method)) return others.stream(method, signal, timeoutMs, headers, input);
      async function* responses() {
        for await (const request of input) {
          for await (const reply of ask(method, request, headers, signal)) {
            yield responseIn(reply, method);
          }
        }
      }
      return { ...metadataOf(method), stream: true, message: responses() };
    },
  };
}

function metadataOf<M extends DescMethod>(method: M) {
  return { service: method.parent, method, header: new Headers(), trailer: new Headers() };
}

/** A watch's replies are the cases of its response. Any other reply is the response itself. */
function responseIn<M extends DescMethod>(reply: ReplyKind, method: M) {
  const fields = COMMANDS.get(method) === "watch" ? { kind: reply } : reply.value;
  return create<M["output"]>(method.output, fields as MessageInitShape<M["output"]>);
}
