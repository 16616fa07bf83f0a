import { create, equals } from "@bufbuild/protobuf";
import { equalBytes } from "@noble/curves/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { type Deal, DealSchema } from "../gen/kozyr/v1/cards_pb.js";
import { type GameEvent, type Move, MoveSchema } from "../gen/kozyr/v1/games_pb.js";
import type { Event, Event_Joined, Event_SeedRevealed, Result } from "../gen/kozyr/v1/match_pb.js";
import { SettingsSchema } from "../gen/kozyr/v1/settings_pb.js";
import { must } from "./fault.js";
import { matchIdOf } from "./formulas.js";
import type { Proof, ProofEntry } from "./proof.js";
import { labelsOf } from "./wire.js";

/** No deck has hands for more. */
const MAX_SEATS = 9;
const FORFEIT = create(MoveSchema, { kind: { case: "resign", value: {} } });

export interface LoggedDeal {
  version: number;
  deal: Deal;
  /** What happened to the cards until the next deal. */
  events: GameEvent[];
  moves: LoggedMove[];
}

export interface LoggedMove {
  entry: ProofEntry;
  deal: number;
  seat: number;
  move: Move;
  /** The player left the seat to a bot, so this is no move of the deal. */
  quit: boolean;
}

/** What the entries say. Reading them checks all that needs no rules of a game. */
export class History {
  readonly deals: LoggedDeal[] = [];
  readonly moves: LoggedMove[] = [];
  readonly labels: Record<string, string>;
  /** The seats that are taken, closed up. */
  seats: Event_Joined[] = [];
  started?: ProofEntry;
  ended?: { entry: ProofEntry; result: Result };
  voided = false;

  constructor(private readonly proof: Proof) {
    checkCreation(proof);
    const { annex } = proof.entries[0];
    this.labels = annex ? labelsOf(annex) : {};
    let time = 0n;
    for (const entry of proof.entries) {
      must(entry.body.timeMs >= time, "Its time runs backwards", entry.version);
      time = entry.body.timeMs;
      this.#readEntry(entry);
    }
    must(this.ended, "The log stops before the match ends", proof.entries.length);
  }

  #readEntry(entry: ProofEntry): void {
    const { version, body } = entry;
    must(version === 1 || !entry.annex, "Only the first entry may have an annex", version);
    if (this.ended) {
      const voids = body.events.length === 1 && body.events[0]?.kind.case === "voided";
      must(voids && !this.voided, "It comes after the match's end", version);
      this.voided = true;
      return;
    }
    this.#readMove(entry);
    for (const event of body.events) this.#readEvent(event, entry);
  }

  #readMove(entry: ProofEntry): void {
    const { version, body } = entry;
    const command = body.command?.kind;
    const seatOf = (player?: string) =>
      this.seats.findIndex(({ playerId, bot }) => playerId === player && !bot);
    // Before the start, an ejection only calls the table off.
    const forfeits = this.started && body.events.some(({ kind }) => kind.case === "ended");
    let seat: number;
    let move: Move | undefined;
    if (command?.case === "play") {
      [seat, move] = [seatOf(command.value.playerId || body.actor?.subject), command.value.move];
    } else if (command?.case === "botMove" || command?.case === "timeOut") {
      ({ seat, move } = command.value);
    } else if (command?.case === "eject" && forfeits) {
      [seat, move] = [seatOf(command.value.playerId), FORFEIT];
    } else return;

    const deal = this.deals.at(-1);
    must(deal, "It moves before the first deal", version);
    must(this.seats[seat], "It moves for somebody who has no seat", version);
    must(move, "Its command has no move", version);
    const quit = body.events.some(({ kind }) => kind.case === "playerQuit");
    const logged = { entry, deal: this.deals.length - 1, seat, move, quit };
    this.moves.push(logged);
    if (!quit) deal.moves.push(logged);
  }

  #readEvent({ kind }: Event, entry: ProofEntry): void {
    const { version } = entry;
    switch (kind.case) {
      case "created":
        must(kind.value === this.proof.created, "It creates the match again", version);
        break;
      case "joined":
        this.#seat(kind.value, version);
        break;
      case "left":
        must(!this.started, "It empties a seat after the start", version);
        this.seats = this.seats.filter(({ seat }) => seat !== kind.value.seat);
        break;
      case "seatsLocked":
      case "seedRevealed":
      case "deviceChanged":
        must(this.proof.settings.signedPlay, "It needs signed play", version);
        if (kind.case === "seedRevealed") this.#addSeed(kind.value);
        break;
      case "started":
        must(!this.started, "It starts the match again", version);
        this.started = entry;
        break;
      case "game":
        this.#readGameEvent(kind.value, version);
        break;
      case "ended":
        must(!this.ended, "It ends the match twice", version);
        this.ended = { entry, result: kind.value };
        break;
      case "voided":
        must(false, "It voids a match that is not over", version);
    }
  }

  #seat(joined: Event_Joined, version: number): void {
    const exists = joined.seat < Math.min(this.proof.settings.maxSeats, MAX_SEATS);
    const free = exists && this.seats.every(({ seat }) => seat !== joined.seat);
    must(free && !this.started, "It fills a seat that is not free", version);
    must([0, 32].includes(joined.seed.length), "Its seed is not 32 bytes", version);
    this.seats = [...this.seats, joined].sort((a, b) => a.seat - b.seat);
  }

  /** The check `players` says whether the seed may come. */
  #addSeed({ seat, seed }: Event_SeedRevealed): void {
    this.seats = this.seats.map((joined, number) =>
      number === seat ? { ...joined, seed } : joined,
    );
  }

  #readGameEvent(event: GameEvent, version: number): void {
    must(this.started, "It has cards before the start", version);
    if (event.kind.case === "dealt") {
      const { deal } = event.kind.value;
      must(deal, "Its deal is missing", version);
      this.deals.push({ version, deal, events: [], moves: [] });
    } else {
      const deal = this.deals.at(-1);
      must(deal, "It plays before the first deal", version);
      deal.events.push(event);
    }
  }
}

function checkCreation({ entries: [{ body, annex }], created, settings }: Proof): void {
  const command = body.command?.kind;
  must(command?.case === "create" && body.actor, "Its command does not create a match", 1);
  const asked = command.value;
  const id = matchIdOf(created.tenant, body.actor.role, body.actor.subject, body.requestId);
  must(id === created.matchId, "The match's id does not follow from its creation", 1);
  const sameSettings = asked.settings && equals(SettingsSchema, asked.settings, settings);
  must(sameSettings, "The signed settings are not those of the command", 1);
  const sameScript =
    asked.script.length === created.script.length &&
    asked.script.every((deal, index) => equals(DealSchema, deal, created.script[index] as Deal));
  must(sameScript, "The script is not that of the command", 1);
  const declared = settings.scripted === created.script.length > 0;
  must(declared, "The signed settings are wrong about whether the cards were chosen", 1);
  must(!annex || equalBytes(sha256(annex), asked.annexHash), "The annex does not fit its hash", 1);
}
