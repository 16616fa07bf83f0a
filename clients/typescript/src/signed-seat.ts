// A player's part in signed play. It follows "What a client does" in docs/reference/proof.md.

import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { checkReceipt } from "./commitment.js";
import type { CallOptions, Connection } from "./connection.js";
import { CommitmentError, given, isRefusal } from "./errors.js";
import { AuditService } from "./gen/kozyr/v1/audit_service_pb.js";
import type { Receipt } from "./gen/kozyr/v1/fairness_pb.js";
import { type Match, Status, type Update } from "./gen/kozyr/v1/match_pb.js";
import { MatchService } from "./gen/kozyr/v1/match_service_pb.js";
import { type SeatStore, type Secrets, sign } from "./secrets.js";
import type { OwnDevice } from "./verdict.js";
import { commandStatement, seatSeedHashOf } from "./verify/formulas.js";

/** More than a signed command may lag behind. */
const REMEMBERED_HASHES = 100;

/** A match, and the viewer's seat in it. */
interface Seating {
  match: Match;
  seat?: number;
}

export class SignedSeat {
  #seating: Seating | undefined;
  readonly #hashes = new Map<number, Uint8Array>();

  constructor(
    private readonly connection: Connection,
    private readonly keys: (options?: CallOptions) => Promise<Uint8Array[]>,
    private readonly store: SeatStore,
    private readonly address: { matchId: string; playerId?: string },
  ) {}

  /** Notes what a later signature needs. */
  saw({ version, hash, seat }: Update, match: Match | undefined): void {
    if (match) this.#seating = { match, seat };
    if (!this.#seating?.match.settings?.signedPlay) return;
    const [oldest = version] = this.#hashes.keys();
    if (this.#hashes.set(version, hash).size > REMEMBERED_HASHES) this.#hashes.delete(oldest);
  }

  /** Asks for the latest version. */
  async look(options?: CallOptions): Promise<Seating & { receipt?: Receipt }> {
    const shown = await this.connection.call(MatchService.method.getMatch, this.address, options);
    const [match, update] = [given(shown.match), given(shown.update)];
    this.saw(update, match);
    return { match, seat: update.seat, receipt: update.receipt };
  }

  /** Once the server has the seed, another table could only be a try for a second deal. */
  async requireUnrevealed(): Promise<void> {
    if (await this.store.lock()) {
      throw new CommitmentError("The server has opened the seats again after it got your seed");
    }
  }

  /** The device to name at an open table. Its key and its seed are stored by then. */
  async device(): Promise<{ publicKey: Uint8Array; seedHash: Uint8Array }> {
    const { publicKey, seed } = await this.store.secrets();
    const seedHash = seatSeedHashOf(hexToBytes(this.address.matchId), hexToBytes(seed));
    return { publicKey: hexToBytes(publicKey), seedHash };
  }

  /** Stores that the server has given the seat to this device. */
  async hold(how: "seated" | "tookOver", { match, seat = -1 }: Seating): Promise<void> {
    await this.store.keepFirst(how, this.address.playerId || given(match.seats[seat]).playerId);
  }

  /** For a player who opens a table at which they sit. Else no seed would come at the lock. */
  async comeBack(seating: Seating, options?: CallOptions): Promise<void> {
    const { status, seatsLocked } = seating.match;
    const isWaiting = status === Status.WAITING;
    // The answer that gave it the seat may have been lost with the page.
    if (await this.#secretsFor(seating))
      return this.hold(isWaiting ? "seated" : "tookOver", seating);
    if (this.address.playerId || seatsLocked || !isWaiting) return;
    try {
      await this.#takeOver(seating, options);
    } catch (error) {
      // The seats were locked just now, or the table was called off.
      if (!isRefusal(error, "MATCH_NOT_STARTED", "MATCH_OVER")) throw error;
    }
  }

  /** Reveals the seed if this seating says that it is due, and the latest one agrees. */
  async revealIfDue(seating: Seating, options?: CallOptions): Promise<void> {
    if (owesSeed(seating) && (await this.#secretsFor(seating))) await this.reveal(options);
  }

  /** The server gets a signature for one history alone, however often it asks. */
  async reveal(options?: CallOptions): Promise<void> {
    const latest = await this.look(options);
    const secrets = owesSeed(latest) && (await this.#secretsFor(latest));
    if (!secrets) return;
    await this.hold("seated", latest);
    const lock = (await this.store.lock()) ?? (await this.#lockTo(latest.receipt, options));
    const [id, seed] = [hexToBytes(this.address.matchId), hexToBytes(secrets.seed)];
    const statement = commandStatement(id, lock, given(latest.seat), "reveal", seed);
    const signature = await sign(secrets, statement);
    const request = { ...this.address, seed, seenVersion: lock.version, signature };
    try {
      await this.connection.call(MatchService.method.revealSeed, request, options);
    } catch (error) {
      // Another watch was quicker, or the table has been called off.
      if (isRefusal(error, "SEED_REFUSED", "MATCH_OVER")) return;
      if (!isRefusal(error, "SIGNATURE_INVALID", "STALE_MOVE", "VERSION_NOT_FOUND")) throw error;
      throw new CommitmentError("The server wants your seed for other seats than those it signed");
    }
  }

  /** Sends a command with the signature that it needs, if any. */
  async send<T>(
    command: { kind: "play" | "reclaim"; content?: Uint8Array; seenVersion: number },
    call: (signature?: Uint8Array) => Promise<T>,
    options?: CallOptions,
  ): Promise<T> {
    const attempt = async () => {
      const signer = await this.#signer(options);
      if (!signer) return call();
      const { kind, content, seenVersion: version } = command;
      const seen = { version, hash: await this.#hashOf(version, options) };
      const id = hexToBytes(this.address.matchId);
      return call(
        await sign(signer.secrets, commandStatement(id, seen, signer.seat, kind, content)),
      );
    };
    try {
      return await attempt();
    } catch (error) {
      if (!isRefusal(error, "SIGNATURE_INVALID")) throw error;
      await this.look(options); // another device may have taken the seat unseen
      return attempt();
    }
  }

  /** What this device has done in the match, also before a restart. */
  async ownDevice(): Promise<OwnDevice | undefined> {
    const [secrets, seated] = [await this.store.get("secrets"), await this.store.get("seated")];
    const playerId = seated ?? (await this.store.get("tookOver"));
    if (!secrets || playerId === undefined) return undefined;
    const { publicKey, seed } = secrets;
    return {
      playerId,
      wasSeated: seated !== undefined,
      publicKey,
      seed,
      lock: await this.store.lock(),
    };
  }

  /** A player who moves here takes the seat from their other device. A platform does not. */
  async #signer(options?: CallOptions): Promise<{ secrets: Secrets; seat: number } | undefined> {
    let seating = this.#seating;
    if (seating && !seating.match.settings?.signedPlay) return undefined;
    let secrets = seating?.match.status === Status.PLAYING && (await this.#secretsFor(seating));
    if (!seating || !secrets) {
      seating = await this.look(options);
      secrets = await this.#secretsFor(seating);
    }
    const { match, seat } = seating;
    if (seat === undefined || !match.settings?.signedPlay) return undefined;
    if (secrets) return { secrets, seat };
    // Outside play, the server says why there is no move.
    if (this.address.playerId || match.status !== Status.PLAYING) return undefined;
    await this.#takeOver(seating, options);
    return { secrets: await this.store.secrets(), seat };
  }

  /** This device's secrets, if the seat has their key. */
  async #secretsFor({ match, seat = -1 }: Seating): Promise<Secrets | undefined> {
    const key = match.seats[seat]?.publicKey;
    if (!key?.length) return undefined;
    const secrets = await this.store.get("secrets");
    return secrets?.publicKey === bytesToHex(key) ? secrets : undefined;
  }

  async #takeOver({ match, seat }: Seating, options?: CallOptions): Promise<void> {
    const [device, hasStarted] = [await this.device(), match.status === Status.PLAYING];
    // After the start the server wants a hash that it does not use, and this one names no seed.
    if (hasStarted) device.seedHash.fill(0);
    else await this.requireUnrevealed();
    const request = { ...this.address, device };
    const changed = await this.connection.call(MatchService.method.changeDevice, request, options);
    this.#seating = { match: given(changed.match), seat };
    await this.hold(hasStarted ? "tookOver" : "seated", this.#seating);
  }

  async #lockTo(shown: Receipt | undefined, options?: CallOptions): Promise<Receipt> {
    const { matchId } = this.address;
    const ask = () => this.connection.call(AuditService.method.getReceipt, { matchId }, options);
    const receipt = shown ?? given((await ask()).receipt);
    checkReceipt(matchId, receipt, await this.keys(options));
    return this.store.lockTo(receipt);
  }

  async #hashOf(version: number, options?: CallOptions): Promise<Uint8Array> {
    const request = { ...this.address, version };
    const ask = () => this.connection.call(MatchService.method.getMatch, request, options);
    return this.#hashes.get(version) ?? given((await ask()).update).hash;
  }
}

function owesSeed({ match, seat = -1 }: Seating): boolean {
  const sitter = match.seats[seat];
  return match.seatsLocked && match.status === Status.WAITING && !!sitter && !sitter.seeded;
}
