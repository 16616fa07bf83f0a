// The check `players`. The rules' numbers are those of "Signed play" in docs/reference/proof.md.

import { toBinary } from "@bufbuild/protobuf";
import { equalBytes } from "@noble/curves/utils.js";
import type { Device } from "../gen/kozyr/v1/fairness_pb.js";
import { type GameEvent, MoveSchema } from "../gen/kozyr/v1/games_pb.js";
import type { Command } from "../gen/kozyr/v1/log_pb.js";
import {
  type Event,
  type Event_DeviceChanged,
  type Event_Joined,
  type Event_SeedRevealed,
  Role,
} from "../gen/kozyr/v1/match_pb.js";
import { must } from "./fault.js";
import { commandStatement, isSignedByDevice, seatSeedHashOf } from "./formulas.js";
import type { History } from "./history.js";
import type { Proof, ProofEntry } from "./proof.js";

/** How far before its own version the one that a command answers may lie. */
const MOST_BEHIND = 65;

/** Where the moves of one seat came from. */
export interface SeatMoves {
  playerId: string;
  /** Signed by the device that joined. */
  signed: number;
  /** Signed after the seat had got another key. */
  newKey: number;
  clock: number;
  bot: number;
  /** Sent by a platform, signed or not, or an ejection that ended the match. */
  platform: number;
}

interface Seat {
  playerId: string;
  /** A bot has none. */
  device?: Pick<Device, "publicKey" | "seedHash">;
  keyChanges: number;
  seeded: boolean;
  /** The last version with a command for this seat. */
  actedIn: number;
  moves: Omit<SeatMoves, "playerId">;
}

type Signable = Command["kind"] & { case: "reveal" | "play" | "reclaim" };

/** What the players' devices did in a match with signed play. Reading it makes the check. */
export class Players {
  /** It has gaps until the lock. */
  #seats: (Seat | undefined)[] = [];
  /** Each key that a player's seat was given, oldest first. */
  readonly keys: { version: number; playerId: string; publicKey: Uint8Array }[] = [];
  readonly unsignedPlays: { version: number; playerId: string }[] = [];
  lockedIn = 0;
  #started = false;
  #roundEndedIn = 0;

  constructor(
    private readonly proof: Proof,
    history: History,
  ) {
    const movers = new Map(history.moves.map(({ entry, seat }) => [entry, seat]));
    for (const entry of proof.entries) {
      this.#readCommand(entry);
      const mover = this.#seats[movers.get(entry) ?? -1];
      if (mover) mover.moves[sourceOf(entry, mover)]++;
      for (const event of entry.body.events) this.#readEvent(event, entry);
    }
  }

  /** The seats that are taken, closed up. */
  get seats(): Seat[] {
    return this.#seats.filter((seat) => seat !== undefined);
  }

  /** The players whose seeds have not come. */
  get unseeded(): string[] {
    return this.seats.flatMap(({ device, seeded, playerId }) =>
      device && !seeded ? playerId : [],
    );
  }

  #readCommand(entry: ProofEntry): void {
    const { version, body } = entry;
    const command = body.command?.kind;
    let seat: Seat | undefined;
    switch (command?.case) {
      case "botMove":
      case "timeOut":
        seat = this.#seats[command.value.seat];
        break;
      case "reveal":
      case "play":
      case "reclaim": {
        const playerId = command.value.playerId || body.actor?.subject;
        seat = this.seats.find((seat) => seat.device && seat.playerId === playerId);
        must(seat, "Its command is for somebody who has no seat", version);
        if (command.value.signature.length > 0) this.#checkSigned(command, seat, version);
        else {
          const mayLackOne = body.actor?.role === Role.PLATFORM && command.case !== "reveal";
          must(mayLackOne, "Its command is not signed", version); // rule 5
          if (command.case === "play")
            this.unsignedPlays.push({ version, playerId: seat.playerId });
        }
      }
    }
    if (seat) seat.actedIn = version;
  }

  /** Rules 5 to 7, and the part of rule 8 that needs no rules of a game. */
  #checkSigned(command: Signable, seat: Seat, version: number): void {
    const { seenVersion = 0, signature } = command.value;
    const seen = this.proof.entries[seenVersion - 1];
    const isRecent = seenVersion < version && seenVersion >= version - MOST_BEHIND;
    must(seen && isRecent, "It is not signed for one of the versions just before it", version);
    const isAfterLock = this.lockedIn && seenVersion >= this.lockedIn;
    must(isAfterLock, "It is signed for a version before the lock", version);
    must(seat.actedIn <= seenVersion, "Its seat has acted since it was signed", version);
    if (command.case === "play" && command.value.move?.kind.case !== "resign") {
      const complaint = "A bout or trick has ended since it was signed";
      must(this.#roundEndedIn <= seenVersion, complaint, version);
    }
    const [number, content] = [this.#seats.indexOf(seat), contentOf(command)];
    const statement = commandStatement(this.proof.id, seen, number, command.case, content);
    const isTrue = seat.device && isSignedByDevice(statement, signature, seat.device.publicKey);
    must(isTrue, "Its command is not signed with the seat's key", version);
  }

  #readEvent({ kind }: Event, entry: ProofEntry): void {
    const { version } = entry;
    switch (kind.case) {
      case "joined":
        this.#join(kind.value, version);
        break;
      case "left":
        must(!this.lockedIn, "It empties a seat after the lock", version); // rule 2
        this.#seats[kind.value.seat] = undefined;
        break;
      case "deviceChanged":
        this.#changeDevice(kind.value, version);
        break;
      case "seatsLocked":
        must(!this.lockedIn, "It locks the seats again", version); // rule 2
        this.lockedIn = version;
        this.#seats = this.seats;
        break;
      case "seedRevealed":
        this.#reveal(kind.value, entry);
        break;
      case "started": // rule 4
        must(this.lockedIn, "It starts the match before the lock", version);
        must(this.unseeded.length === 0, "It starts the match without every seed", version);
        this.#started = true;
        break;
      case "game":
        if (endsRound(kind.value)) this.#roundEndedIn = version;
    }
  }

  /** Rules 1 and 2. */
  #join({ seat, playerId, bot, seed, device }: Event_Joined, version: number): void {
    must(!this.lockedIn, "It fills a seat after the lock", version);
    must(seed.length === 0, "It joins with an open seed", version);
    must(!device === !!bot, "A player must join with a device, and a bot with none", version);
    const moves = { signed: 0, newKey: 0, clock: 0, bot: 0, platform: 0 };
    this.#seats[seat] = { playerId, device, keyChanges: 0, seeded: false, actedIn: 0, moves };
    if (device) this.keys.push({ version, playerId, publicKey: device.publicKey });
  }

  /** Rules 1 and 2. */
  #changeDevice({ seat: number, device }: Event_DeviceChanged, version: number): void {
    const seat = this.#seats[number];
    must(seat?.device && device, "It gives no player a device", version);
    const awaitsSeeds = this.lockedIn && !this.#started;
    must(!awaitsSeeds, "It changes a device between the lock and the start", version);
    const namesSeed = device.seedHash.length > 0;
    must(!(namesSeed && this.lockedIn), "It names a seed after the lock", version);
    const { publicKey } = device;
    seat.device = { publicKey, seedHash: (namesSeed ? device : seat.device).seedHash };
    seat.keyChanges++;
    this.keys.push({ version, playerId: seat.playerId, publicKey });
  }

  /** Rule 3. Its command has been checked, so the seats are locked. */
  #reveal({ seat: number, seed }: Event_SeedRevealed, { version, body }: ProofEntry): void {
    const [seat, command] = [this.#seats[number], body.command?.kind];
    const isSent = command?.case === "reveal" && equalBytes(command.value.seed, seed);
    const isOwn = isSent && seat?.actedIn === version;
    must(isOwn && seat.device, "Its seed does not come from that seat's player", version);
    must(!seat.seeded, "It reveals a seat's seed again", version);
    const fits = equalBytes(seatSeedHashOf(this.proof.id, seed), seat.device.seedHash);
    must(seed.length === 32 && fits, "Its seed is not the one whose hash was named", version);
    seat.seeded = true;
  }
}

function contentOf(command: Signable): Uint8Array {
  if (command.case === "reveal") return command.value.seed;
  const move = command.case === "play" && command.value.move;
  return move ? toBinary(MoveSchema, move) : new Uint8Array();
}

function sourceOf({ body }: ProofEntry, { keyChanges }: Seat): keyof Seat["moves"] {
  const command = body.command?.kind;
  if (command?.case === "timeOut") return "clock";
  if (command?.case === "botMove") return "bot";
  if (command?.case !== "play" || body.actor?.role !== Role.PLAYER) return "platform";
  return keyChanges ? "newKey" : "signed";
}

function endsRound({ kind }: GameEvent): boolean {
  const name = (kind.case === "durak" || kind.case === "kozel") && kind.value.kind.case;
  return name === "pickedUp" || name === "beatenOff" || name === "trickWon";
}
