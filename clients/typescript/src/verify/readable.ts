// Holds the part of a record that people read to what the entries say.

import { equals, toJson } from "@bufbuild/protobuf";
import { equalBytes } from "@noble/curves/utils.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { DurakRulesSchema } from "../gen/kozyr/v1/durak_pb.js";
import { CommitmentSchema } from "../gen/kozyr/v1/fairness_pb.js";
import type { Rules } from "../gen/kozyr/v1/games_pb.js";
import { KozelRulesSchema } from "../gen/kozyr/v1/kozel_pb.js";
import { Cause, Ending, Role } from "../gen/kozyr/v1/match_pb.js";
import { difference } from "./dealing.js";
import { counted, must, quoted } from "./fault.js";
import type { History, LoggedDeal, LoggedMove } from "./history.js";
import { moveText, readDeal, readMove } from "./notation.js";
import type { Proof, ProofEntry } from "./proof.js";
import { isTable, list, type Table, table } from "./toml.js";

const DEAL_KEYS = ["dealer", "leader", "hands", "stock", "trump", "piles", "scores", "moves"];

const DEFAULT_OPTIONS = {
  durak: {
    deck: 36,
    teams: false,
    transfer: false,
    throwers: "all",
    throw_order: "turns",
    first_bout: "five",
    deals: 1,
    transfer_from: "first_bout",
    show_transfer: false,
    cap: "six",
    no_draws: false,
    next_lead: "after_fool",
  },
  kozel: {
    teams: false,
    hammer: "first_trick",
    six_for: "no_points",
    tie: "nothing",
    penalty_limit: 12,
    molodka: false,
    leads: "suit",
    shokha: false,
  },
};

export function checkReadable(record: Table, proof: Proof, history: History): string {
  table(record, "The record", ["game", "players", "rules", "deals", "match", "proof"]);
  const game = proof.settings.rules?.game;
  must(game?.case !== "plain", "This verifier knows only Durak and Kozel; use kozyr verify");
  must(game?.case && record.game === game.case, "The game is not that of the entries");
  const players = history.seats.map(({ playerId }) => playerId);
  must(same(record.players, players), "The players are not those of the entries");
  checkOptions(record.rules ?? {}, game);

  const deals = list(record.deals ?? [], "deals", (deal, name) => table(deal, name, DEAL_KEYS));
  for (const [index, logged] of history.deals.entries()) {
    checkDeal(deals[index], index, logged, game.case);
  }
  must(deals.length === history.deals.length, "The record has more deals than the entries");

  checkMatchTable(record.match, proof, history, game.case);
  checkShownSeeds(proof, history);
  const moves = counted(history.moves.length, "move");
  return `The players, rules, deals and ${moves} are those of the entries`;
}

function checkOptions(value: unknown, game: Rules["game"] & { case: "durak" | "kozel" }): void {
  const format = { useProtoFieldName: true };
  const signed =
    game.case === "durak"
      ? toJson(DurakRulesSchema, game.value, format)
      : toJson(KozelRulesSchema, game.value, format);
  const defaults = DEFAULT_OPTIONS[game.case];
  const due: Table = { ...defaults };
  for (const [key, option] of Object.entries(signed as Table)) {
    // An enum's value begins with its field's name, as in THROW_ORDER_FREE.
    due[key] = typeof option === "string" ? option.slice(key.length + 1).toLowerCase() : option;
  }
  const shown = table(value, "rules", Object.keys(defaults));
  for (const [key, fallback] of Object.entries(defaults)) {
    const agrees = key in shown ? same(shown[key], due[key]) : due[key] === fallback;
    must(agrees, `rules.${key} is not what the server signed`);
  }
}

function checkDeal(shown: Table | undefined, index: number, logged: LoggedDeal, game: string) {
  const name = `deals[${index}]`;
  must(shown, "The record leaves out its deal", logged.version);
  const part = difference(readDeal(shown, name), logged.deal);
  must(!part, `${name}.${part} is not what was dealt`, logged.version);
  const moves = list(shown.moves ?? [], `${name}.moves`, (move, at) => readMove(move, at, game));
  for (const [place, move] of logged.moves.entries()) checkMove(moves[place], move);
  must(moves.length === logged.moves.length, `${name} has more moves than the entries`);
}

function checkMove(shown: string | undefined, { entry, seat, move }: LoggedMove): void {
  const due = moveText(seat, move);
  must(shown !== undefined, `The record leaves out its move, "${due}"`, entry.version);
  must(shown === due, `Its move is "${due}", but the record has ${quoted(shown)}`, entry.version);
}

function checkMatchTable(value: unknown, proof: Proof, history: History, game: string): void {
  const { started, ended, labels } = history;
  const result = ended?.result;
  const facts = {
    id: proof.created.matchId,
    tenant: proof.created.tenant,
    created: timeOf(proof.entries[0]),
    started: started && timeOf(started),
    ended: ended && timeOf(ended.entry),
    ending: result && Ending[result.ending]?.toLowerCase(),
    cause: result?.cause ? Cause[result.cause]?.toLowerCase() : undefined,
    caused_by: result?.playerIds.length ? result.playerIds : undefined,
    reason: result?.reason || undefined,
    places: result?.seatPlaces.length ? result.seatPlaces : undefined,
    scripted: proof.settings.scripted,
    voided: history.voided,
    labels: Object.keys(labels).length > 0 ? labels : undefined,
    start_version: started?.version,
    version: proof.entries.length,
  };
  const shown = table(value, "match", [...Object.keys(facts), "moves"]);
  checkFacts(shown, "match", facts);

  const rows = list(shown.moves, "match.moves", (row, name) => ({ row, name }));
  for (const [index, logged] of history.moves.entries()) {
    const { version, body } = logged.entry;
    const found = rows[index];
    must(found, "match.moves leaves out its move", version);
    const due = {
      version,
      deal: logged.deal,
      time: timeOf(logged.entry),
      role: Role[body.actor?.role ?? Role.UNSPECIFIED]?.toLowerCase(),
      sender: body.actor?.subject || undefined,
      quit: logged.quit || undefined,
    };
    const row = table(found.row, found.name, [...Object.keys(due), "move"]);
    checkFacts(row, found.name, due, version);
    checkMove(readMove(row.move, `${found.name}.move`, game), logged);
  }
  must(rows.length === history.moves.length, "match.moves has more moves than the entries");
}

function checkFacts(shown: Table, name: string, facts: Table, version?: number): void {
  for (const [key, due] of Object.entries(facts)) {
    must(same(shown[key], due), `${name}.${key} is not what the entries say`, version);
  }
}

function checkShownSeeds({ shown, commitment, created }: Proof, { seats }: History): void {
  const sameCommitment = equals(CommitmentSchema, shown.commitment, commitment);
  must(sameCommitment, "proof.commitment is not that of the entries");
  const sameSeed = equalBytes(shown.serverSeed, created.serverSeed);
  must(sameSeed, "proof.server_seed is not that of the entries");
  const seeds = seats.map(({ seed }) => bytesToHex(seed));
  const sameSeeds = same(shown.seatSeeds.map(bytesToHex), seeds);
  must(sameSeeds, "proof.seat_seeds are not those of the entries");
}

function timeOf({ body, version }: ProofEntry): string {
  const time = new Date(Number(body.timeMs));
  must(!Number.isNaN(time.getTime()), "Its time is no date", version);
  return time.toISOString();
}

/** Whether a TOML value, in which integers are bigints, says what is due. */
function same(shown: unknown, due: unknown): boolean {
  if (typeof due === "number") return shown === BigInt(due);
  if (Array.isArray(due)) {
    if (!Array.isArray(shown) || shown.length !== due.length) return false;
    return due.every((item, index) => same(shown[index], item));
  }
  if (!isTable(due)) return shown === due;
  if (!isTable(shown) || Object.keys(shown).length !== Object.keys(due).length) return false;
  return Object.entries(due).every(([key, item]) => same(shown[key], item));
}
