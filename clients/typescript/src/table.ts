import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { sleep } from "./backoff.js";
import type { CallOptions, Connection, StreamOptions } from "./connection.js";
import { isRefusal } from "./errors.js";
import type { Evidence } from "./evidence.js";
import { AuditService } from "./gen/kozyr/v1/audit_service_pb.js";
import { MoveSchema } from "./gen/kozyr/v1/games_pb.js";
import type { Update } from "./gen/kozyr/v1/match_pb.js";
import { MatchService, type PerspectiveSchema } from "./gen/kozyr/v1/match_service_pb.js";
import type { Emote, Signal } from "./gen/kozyr/v1/signal_pb.js";
import { isOver } from "./moves.js";
import type { SignedSeat } from "./signed-seat.js";
import { judge, type Verdict } from "./verdict.js";

/** Far more than the 50 that the server sends again when a watch resumes. */
const REMEMBERED_SIGNALS = 1000;
const MOST_TRIES = 5;

export interface TableOptions {
  /** The player for whom a platform acts. A player leaves it out. */
  playerId?: string;
  /** What an earlier `Table` of this match had gathered. */
  evidence?: Evidence;
}

export interface WatchOptions extends StreamOptions {
  /** The last version that the caller has; 0 gives them all. The default is to begin with the latest. */
  afterVersion?: number;
  /** For a match that is over: other eyes than the caller's. */
  perspective?: MessageInitShape<typeof PerspectiveSchema>;
  /** Called with the players who are connected, whenever they change. */
  onPresence?: (playerIds: string[]) => void;
  /** Called once with each chat message, beginning with the last 50. Without it, the watch gets none. */
  onSignal?: (signal: Signal) => void;
  /** With `onSignal`: keeps the watch open for the 5 minutes of chat after the match. */
  signalsAfterEnd?: boolean;
}

/** One match, as one player or spectator has it. `Client.join` and `Client.table` make one. */
export class Table {
  constructor(
    private readonly connection: Connection,
    private readonly keys: (options?: CallOptions) => Promise<Uint8Array[]>,
    private readonly signed: SignedSeat,
    readonly matchId: string,
    readonly evidence: Evidence,
    private readonly playerId?: string,
  ) {}

  /**
   * Gives each version once, in order, until the match is over. Leaving the loop closes the stream.
   * With signed play it reveals the player's seed when that is due.
   */
  async *watch(options: WatchOptions = {}): AsyncGenerator<Update, void> {
    const { matchId, playerId, connection } = this;
    const { perspective, onPresence, signalsAfterEnd } = options;
    const onSignal = options.onSignal && onceEach(options.onSignal);
    const fixed = { matchId, playerId, perspective, signals: !!onSignal, signalsAfterEnd };
    let { afterVersion } = options;
    let afterHash: Uint8Array | undefined;
    const request = () => ({ ...fixed, afterVersion, afterHash });
    for (;;) {
      let over = false;
      for await (const { kind } of connection.stream(MatchService.method.watch, request, options)) {
        if (kind.case === "presence") onPresence?.(kind.value.playerIds);
        if (kind.case === "signal") onSignal?.(kind.value);
        if (kind.case !== "update" || kind.value.version <= (afterVersion ?? 0)) continue;
        afterVersion = kind.value.version;
        afterHash = kind.value.hash;
        over = isOver(kind.value);
        if (kind.value.receipt) this.evidence.keep(kind.value.receipt);
        if (!perspective) {
          const { match, seat } = kind.value;
          this.signed.saw(kind.value, match);
          if (match) await this.signed.revealIfDue({ match, seat }, options);
        }
        yield kind.value;
      }
      if (over || (await this.#endedBy(afterVersion ?? 0, options))) return;
      await sleep(1_000, options.signal);
    }
  }

  /** With signed play: reveals the seed if it is due and this device has it, as a watch does. */
  async reveal(options?: CallOptions): Promise<void> {
    await this.signed.reveal(options);
  }

  /**
   * Makes a move that was chosen at `seenVersion`, and gives the version that it made. With signed
   * play, the next move has to answer that version or a later one.
   */
  async play(
    move: MessageInitShape<typeof MoveSchema>,
    seenVersion: number,
    options?: CallOptions,
  ): Promise<number> {
    const request = { matchId: this.matchId, playerId: this.playerId, move, seenVersion };
    const content = toBinary(MoveSchema, create(MoveSchema, move));
    const call = (signature?: Uint8Array) =>
      this.connection.call(MatchService.method.play, { ...request, signature }, options);
    return (await this.signed.send({ kind: "play", content, seenVersion }, call, options)).version;
  }

  /** Resigns, whatever has happened since the last update, and gives the version that it made. */
  async resign(options?: CallOptions): Promise<number> {
    const move = { kind: { case: "resign", value: {} } } as const;
    return this.#atLatest((version) => this.play(move, version, options), options);
  }

  /** Takes the seat back from the bot that stands in. */
  async reclaim(options?: CallOptions): Promise<void> {
    const { matchId, playerId, connection } = this;
    await this.#atLatest((seenVersion) => {
      const call = (signature?: Uint8Array) => {
        const request = { matchId, playerId, ...(signature && { seenVersion, signature }) };
        return connection.call(MatchService.method.reclaimSeat, request, options);
      };
      return this.signed.send({ kind: "reclaim", seenVersion }, call, options);
    }, options);
  }

  /** Says an emote or a text to the table. */
  async sendSignal(value: Emote | string, options?: CallOptions): Promise<void> {
    const content =
      typeof value === "string"
        ? ({ case: "text", value } as const)
        : ({ case: "emote", value } as const);
    const request = { matchId: this.matchId, playerId: this.playerId, content };
    await this.connection.call(MatchService.method.sendSignal, request, options);
  }

  /** The record of a match that is over, with its proof: the text of a TOML file. */
  async record(options?: CallOptions): Promise<string> {
    return this.connection.text(
      AuditService.method.exportMatch,
      { matchId: this.matchId },
      options,
    );
  }

  /** Checks the record of a match that is over, and holds it to the evidence that was gathered. */
  async verify(options?: CallOptions): Promise<Verdict> {
    const [record, keys] = await Promise.all([this.record(options), this.keys(options)]);
    return judge(this.matchId, record, keys, this.evidence, await this.signed.ownDevice());
  }

  /** A signature goes stale if the clock or a bot moves for the seat while it is on its way. */
  async #atLatest<T>(send: (version: number) => Promise<T>, options?: CallOptions): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await send((await this.signed.look(options)).match.version);
      } catch (error) {
        if (tries === MOST_TRIES || !isRefusal(error, "STALE_MOVE")) throw error;
      }
    }
  }

  async #endedBy(version: number, options: CallOptions): Promise<boolean> {
    const { match } = await this.signed.look(options);
    return isOver(match) && match.version <= version;
  }
}

function onceEach(tell: (signal: Signal) => void): (signal: Signal) => void {
  const heard: string[] = [];
  return (signal) => {
    if (signal.signalId && heard.includes(signal.signalId)) return;
    if (heard.push(signal.signalId) > REMEMBERED_SIGNALS) heard.shift();
    tell(signal);
  };
}
