import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { checkCommitment } from "./commitment.js";
import {
  type CallOptions,
  type Calls,
  Connection,
  type ConnectionOptions,
  type StreamOptions,
  withRequestId,
} from "./connection.js";
import { type DeviceStore, openDeviceStore } from "./device.js";
import { CannotSignError, CommitmentError, given, isRefusal } from "./errors.js";
import { Evidence } from "./evidence.js";
import type { Analysis } from "./gen/kozyr/v1/analysis_pb.js";
import { type AnalyzeMatchesRequestSchema, AuditService } from "./gen/kozyr/v1/audit_service_pb.js";
import type { FeedEvent } from "./gen/kozyr/v1/feed_pb.js";
import { FeedService } from "./gen/kozyr/v1/feed_service_pb.js";
import { FriendService } from "./gen/kozyr/v1/friend_service_pb.js";
import {
  LobbyService,
  QuickMatchRequestSchema,
  type WatchInboxResponse,
} from "./gen/kozyr/v1/lobby_service_pb.js";
import type { Match } from "./gen/kozyr/v1/match_pb.js";
import { MatchService } from "./gen/kozyr/v1/match_service_pb.js";
import { type Credentials, PlayerService } from "./gen/kozyr/v1/player_service_pb.js";
import type { Review } from "./gen/kozyr/v1/review_pb.js";
import type { SettingsSchema } from "./gen/kozyr/v1/settings_pb.js";
import { Tournament_Status } from "./gen/kozyr/v1/tournament_pb.js";
import {
  TournamentService,
  type WatchTournamentResponse,
} from "./gen/kozyr/v1/tournament_service_pb.js";
import { canSign, SeatStore } from "./secrets.js";
import { SignedSeat } from "./signed-seat.js";
import { Table, type TableOptions } from "./table.js";
import { Tokens } from "./tokens.js";

export interface ClientOptions extends ConnectionOptions {
  /** A JWT, or a function that gives one: it is called at first, and whenever the last has expired. */
  token?: string | (() => string | Promise<string>);
  /** A guest's refresh token, in place of `token`. */
  refreshToken?: string;
  /** Called with a guest's credentials whenever they are new, so that an app can store them. */
  onCredentials?: (credentials: Credentials) => void;
  /** The Ed25519 public keys to trust. The default is those that the server lists. */
  keys?: Uint8Array[];
  /**
   * In Node: the folder in which one player's keys and seeds for signed play outlast a restart.
   * The default is IndexedDB in a browser, and else the client's memory.
   */
  device?: string;
}

export type GuestOptions = Omit<ClientOptions, "token" | "refreshToken">;

export interface FeedOptions extends StreamOptions {
  /** The cursor of the last event that the caller has. The default is the feed's start. */
  afterCursor?: string;
  /** Whether to end once all that has happened so far is given. */
  stopAtEnd?: boolean;
}

export interface JoinOptions extends CallOptions {
  /** The code of an invite-only match. With it, the match's id may be empty. */
  inviteCode?: string;
  /** The seat to take. The default is the one kept for the player, or the first open one. */
  seat?: number;
  /** The player for whom a platform acts. A player leaves it out. */
  playerId?: string;
}

/** A caller's way to a Kozyr server. It holds no idle connection open, and needs no closing. */
export class Client {
  readonly matches: Calls<typeof MatchService>;
  readonly players: Calls<typeof PlayerService>;
  readonly lobby: Calls<typeof LobbyService>;
  readonly audit: Calls<typeof AuditService>;
  readonly feed: Calls<typeof FeedService>;
  /** It only keeps seats: `join` takes each one that the inbox tells of. */
  readonly tournaments: Calls<typeof TournamentService>;
  readonly friends: Calls<typeof FriendService>;
  readonly #connection: Connection;
  readonly #keys: Uint8Array[] | undefined;
  readonly #folder: string | undefined;
  #store: Promise<DeviceStore> | undefined;

  constructor(options: ClientOptions) {
    this.#connection = new Connection(options, tokensOf(options));
    this.#keys = options.keys;
    this.#folder = options.device;
    this.matches = this.#connection.calls(MatchService);
    this.players = this.#connection.calls(PlayerService);
    this.lobby = this.#connection.calls(LobbyService);
    this.audit = this.#connection.calls(AuditService);
    this.feed = this.#connection.calls(FeedService);
    const tournaments = this.#connection.calls(TournamentService);
    this.tournaments = {
      ...tournaments,
      joinTournament: (request, options) =>
        tournaments
          .joinTournament({ ...request, canSign: canSign() }, options)
          .catch(explainCannotSign),
    };
    this.friends = this.#connection.calls(FriendService);
  }

  /** Signs in as a new guest. */
  static async guest(options: GuestOptions & { displayName?: string }): Promise<Client> {
    const { displayName } = options;
    return signedIn(options, await anonymous(options).signInAsGuest({ displayName }));
  }

  /** Signs a guest in on a new device, with a code of `players.createRecoveryCode`. */
  static async recover(options: GuestOptions & { recoveryCode: string }): Promise<Client> {
    const { recoveryCode } = options;
    return signedIn(options, await anonymous(options).recoverGuest({ recoveryCode }));
  }

  /** Creates a match. It seats nobody, not even the caller: `join` does. */
  async create(
    settings: MessageInitShape<typeof SettingsSchema>,
    options?: CallOptions,
  ): Promise<Match> {
    return given((await this.matches.createMatch({ settings }, options)).match);
  }

  /**
   * Checks the server's commitment, and only then takes a seat with a fresh seed for the shuffle.
   * A player who already sits in the match gets its table. With signed play they take the seat
   * from their other device unless the seats are locked, and the seed is revealed if it is due.
   */
  async join(matchId: string, options: JoinOptions = {}): Promise<Table> {
    const { inviteCode, seat, playerId } = options;
    const [shown, keys] = await Promise.all([
      this.matches.getMatch({ matchId, inviteCode, playerId }, options),
      this.keys(options),
    ]);
    const match = given(shown.match);
    if (matchId && match.matchId !== matchId) {
      throw new CommitmentError("The server showed another match than the one that was asked for");
    }
    const { seedHash } = checkCommitment(match, keys);
    const { table, signed } = this.#open(match.matchId, { playerId });
    const update = given(shown.update);
    signed.saw(update, match);
    let seating = { match, seat: update.seat };
    if (match.seats[update.seat ?? -1]?.taken) {
      if (match.settings?.signedPlay) await signed.comeBack(seating, options);
    } else {
      await signed.requireUnrevealed();
      const request = { matchId: match.matchId, inviteCode, seat, playerId };
      if (match.settings?.signedPlay) {
        const device = await signed.device();
        const joined = await this.matches.joinMatch({ ...request, device }, options);
        seating = { match: given(joined.match), seat: joined.seat };
        await signed.hold("seated", seating);
      } else {
        const seed = randomBytes(32);
        await this.matches.joinMatch({ ...request, seed }, options);
        table.evidence.seedHash = bytesToHex(seedHash);
        table.evidence.seed = bytesToHex(seed);
      }
    }
    await signed.revealIfDue(seating, options);
    return table;
  }

  /** Waits in the lobby's queue, and joins the match that it finds. The signal gives up the wait. */
  async quickMatch(
    terms: MessageInitShape<typeof QuickMatchRequestSchema>,
    options?: StreamOptions,
  ): Promise<Table> {
    const request = withRequestId({
      ...create(QuickMatchRequestSchema, terms),
      canSign: canSign(),
    });
    const stream = this.#connection.stream(LobbyService.method.quickMatch, () => request, options);
    let match: Match | undefined;
    try {
      for await (const { kind } of stream) if (kind.case === "match") match = kind.value;
    } catch (error) {
      explainCannotSign(error);
    }
    return this.join(given(match).matchId, { ...options, playerId: terms.playerId });
  }

  /** Asks for the rematch of a match that is over, and joins it. All who ask get the same one. */
  async rematch(
    matchId: string,
    options: Omit<JoinOptions, "inviteCode" | "seat"> = {},
  ): Promise<Table> {
    const { match } = await this.lobby.rematch({ matchId, playerId: options.playerId }, options);
    return this.join(given(match).matchId, options);
  }

  /**
   * Gives what the player's open matches want of them: first all, and then each change. After a cut
   * it begins again with the whole inbox, which is marked `complete`.
   */
  async *inbox(
    options: StreamOptions & { playerId?: string } = {},
  ): AsyncGenerator<WatchInboxResponse, void> {
    const request = () => ({ playerId: options.playerId });
    for await (const news of this.#connection.stream(
      LobbyService.method.watchInbox,
      request,
      options,
    )) {
      if (news.complete || news.items.length) yield news;
    }
  }

  /**
   * Gives a tournament as it is, and then after each change, until it is over. After a cut, the
   * first message has the whole bracket again.
   */
  async *watchTournament(
    tournamentId: string,
    options: StreamOptions & { playerId?: string; leaders?: number } = {},
  ): AsyncGenerator<WatchTournamentResponse, void> {
    const method = TournamentService.method.watchTournament;
    const request = () => ({ tournamentId, playerId: options.playerId, leaders: options.leaders });
    for await (const news of this.#connection.stream(method, request, options)) {
      yield news;
      const status = news.tournament?.status;
      if (status === Tournament_Status.FINISHED || status === Tournament_Status.CANCELLED) return;
    }
  }

  /** For a platform: gives each event of its feed once, in order. */
  async *subscribe(options: FeedOptions = {}): AsyncGenerator<FeedEvent, void> {
    let { afterCursor } = options;
    let afterEventId: string | undefined;
    const request = () => ({ afterCursor, afterEventId, stopAtEnd: options.stopAtEnd });
    const stream = this.#connection.stream(FeedService.method.subscribe, request, options);
    for await (const { events } of stream) {
      afterCursor = events.at(-1)?.cursor ?? afterCursor;
      afterEventId = events.at(-1)?.eventId ?? afterEventId;
      yield* events;
    }
  }

  /** For a platform or an auditor: makes a report on luck or on pairs, which may take minutes. */
  async analyze(
    request: MessageInitShape<typeof AnalyzeMatchesRequestSchema>,
    options: StreamOptions & { onProgress?: (matchesRead: number) => void } = {},
  ): Promise<Analysis> {
    const method = AuditService.method.analyzeMatches;
    for await (const news of this.#connection.stream(method, () => request, options)) {
      if (news.analysis) return news.analysis;
      options.onProgress?.(news.matchesRead);
    }
    throw new Error("The server ended the stream without a report");
  }

  /** What the `expert` bot thinks of each move of a match that is over. It is worked out once. */
  async review(
    matchId: string,
    options: StreamOptions & { onProgress?: (movesDone: number, movesTotal: number) => void } = {},
  ): Promise<Review> {
    const method = AuditService.method.reviewMatch;
    for await (const news of this.#connection.stream(method, () => ({ matchId }), options)) {
      if (news.review) return news.review;
      options.onProgress?.(news.movesDone, news.movesTotal);
    }
    throw new Error("The server ended the stream without a review");
  }

  /** All that is held about the caller, or about a platform's player, as JSON Lines. */
  async exportPlayer(options: CallOptions & { playerId?: string } = {}): Promise<string> {
    const { playerId } = options;
    return this.#connection.text(PlayerService.method.exportPlayer, { playerId }, options);
  }

  /** A match that the caller has joined before, or wants to watch. It makes no call. */
  table(matchId: string, options: TableOptions = {}): Table {
    return this.#open(matchId, options).table;
  }

  /** The public keys that this client trusts: the pinned ones, or else the server's list. */
  async keys(options?: CallOptions): Promise<Uint8Array[]> {
    if (this.#keys) return this.#keys;
    return (await this.audit.listSigningKeys({}, options)).keys.map((key) => key.publicKey);
  }

  #open(matchId: string, { playerId, evidence = new Evidence() }: TableOptions) {
    const keys = (options?: CallOptions) => this.keys(options);
    const openStore = () => (this.#store ??= openDeviceStore(this.#folder));
    const store = new SeatStore(openStore, matchId, playerId);
    const signed = new SignedSeat(this.#connection, keys, store, { matchId, playerId });
    return {
      signed,
      table: new Table(this.#connection, keys, signed, matchId, evidence, playerId),
    };
  }
}

function explainCannotSign(error: unknown): never {
  throw isRefusal(error, "SIGNED_PLAY_REQUIRED") ? new CannotSignError() : error;
}

function anonymous(options: ConnectionOptions): Calls<typeof PlayerService> {
  return new Connection(options, new Tokens(undefined)).calls(PlayerService);
}

function signedIn(options: GuestOptions, answer: { credentials?: Credentials }): Client {
  const credentials = given(answer.credentials);
  options.onCredentials?.(credentials);
  const { accessToken: token, refreshToken } = credentials;
  return new Client({ ...options, token, refreshToken });
}

function tokensOf(options: ClientOptions): Tokens {
  const { token, onCredentials } = options;
  if (typeof token === "function") return new Tokens(undefined, token);
  let { refreshToken } = options;
  if (!refreshToken) return new Tokens(token);
  const players = anonymous(options);
  return new Tokens(token, async () => {
    const credentials = given((await players.refreshToken({ refreshToken })).credentials);
    refreshToken = credentials.refreshToken;
    onCredentials?.(credentials);
    return credentials.accessToken;
  });
}
