import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { create, fromJson, type MessageInitShape } from "@bufbuild/protobuf";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { parse } from "smol-toml";
import { Card, type Deal } from "../src/gen/kozyr/v1/cards_pb.js";
import { type Receipt, ReceiptSchema } from "../src/gen/kozyr/v1/fairness_pb.js";
import { RulesSchema } from "../src/gen/kozyr/v1/games_pb.js";
import { CommandSchema, type EntryBody } from "../src/gen/kozyr/v1/log_pb.js";
import { EventSchema } from "../src/gen/kozyr/v1/match_pb.js";
import { dealingOf, randomDeal, shuffled } from "../src/verify/dealing.js";
import * as formulas from "../src/verify/formulas.js";
import { type VerifyOptions, verifyRecord } from "../src/verify/index.js";
import { labelsOf } from "../src/verify/wire.js";
import { FORGER_KEY, forged, proofOf } from "./support/forgery.js";
import { KOZYR } from "./support/server.js";

const VECTORS = "../../tests/vectors";
const vector = (file: string) => readFileSync(`${VECTORS}/${file}`, "utf8");
const good = (name: string) => vector(`good/${name}.toml`);
const primitives = JSON.parse(vector("primitives.json"));
const listing = JSON.parse(vector("exports.json"));
const keys: Uint8Array[] = listing.public_keys.map(hexToBytes);

/** The check that fails, with the entry that it blames. */
async function faultOf(text: string, options?: VerifyOptions): Promise<string> {
  const { verified, checks } = await verifyRecord(text, options);
  const failed = checks.find(({ ok }) => !ok);
  assert.equal(verified, !failed);
  return failed ? `${failed.name} ${failed.entry ?? ""}`.trim() : "none";
}

function replaced(text: string, old: string | RegExp, by: string): string {
  const changed = text.replace(old, by);
  assert.notEqual(changed, text);
  return changed;
}

function dealsIn(bodies: EntryBody[]): Deal[] {
  return bodies
    .flatMap(({ events }) => events.map(({ kind }) => kind.case === "game" && kind.value.kind))
    .flatMap((kind) => (kind && kind.case === "dealt" && kind.value.deal) || []);
}

function lastReceipt(text: string): Receipt {
  const { created, entries } = proofOf(text);
  const { version, hash, signed } = entries.at(-1) ?? entries[0];
  return create(ReceiptSchema, { matchId: created.matchId, version, hash, ...signed });
}

describe("the primitives", () => {
  const id = hexToBytes(primitives.match_id.id);
  const serverSeed = hexToBytes(primitives.server_seed);
  const key = hexToBytes(primitives.shuffle_key);
  const names = (cards: Card[]) => cards.map((card) => Card[card].slice(-2)).join(" ");

  test("ids and hashes", () => {
    const { tenant, role, subject, request_id } = primitives.match_id;
    assert.equal(formulas.matchIdOf(tenant, role, subject, request_id), primitives.match_id.id);
    assert.equal(formulas.keyIdOf(hexToBytes(primitives.public_key)), primitives.key_id);
    assert.equal(bytesToHex(formulas.seedHashOf(serverSeed)), primitives.seed_hash);
    assert.deepEqual(formulas.shuffleKey(serverSeed, primitives.seat_seeds.map(hexToBytes)), key);
  });

  test("random numbers", () => {
    for (const { deal, bound, numbers } of primitives.below) {
      const below = formulas.randomNumbers(key, deal);
      assert.deepEqual(
        numbers.map(() => below(bound)),
        numbers,
      );
    }
  });

  test("decks, dealers and cuts", () => {
    for (const due of primitives.deals) {
      const dealing = dealingOf(fromJson(RulesSchema, { [due.game]: due.rules }), due.seats);
      const numbers = () => formulas.randomNumbers(key, due.deal);
      assert.equal(names(shuffled(dealing.freshDeck, numbers())), due.shuffled);
      const deal = randomDeal(dealing, numbers(), due.deal > 0 ? due.dealer : undefined);
      assert.deepEqual(
        [
          deal.dealer,
          deal.hands.map(({ cards }) => names(cards)),
          names(deal.stock),
          names([deal.trump]),
        ],
        [due.dealer, due.hands, due.stock, due.trump],
      );
    }
  });

  test("the chain and its signatures", () => {
    const { chain, commitment, checkpoint } = primitives;
    let head = formulas.firstLink(id);
    assert.equal(bytesToHex(head), chain.first_link);
    for (const { version, body, hash } of chain.links) {
      head = formulas.nextLink(head, serverSeed, version, hexToBytes(body));
      assert.equal(bytesToHex(head), hash);
    }
    const [seedHash, settings] = [
      hexToBytes(primitives.seed_hash),
      hexToBytes(commitment.settings),
    ];
    for (const [due, statement] of [
      [commitment, formulas.commitmentStatement(id, seedHash, settings)],
      [checkpoint, formulas.headStatement(id, checkpoint.version, head)],
    ]) {
      const [signature, signer] = [hexToBytes(due.signature), hexToBytes(primitives.public_key)];
      assert.equal(bytesToHex(statement), due.statement);
      assert(formulas.isSigned(statement, signature, signer));
      assert(!formulas.isSigned(statement.slice(1), signature, signer));
    }
  });

  test("signed play", () => {
    const { public_key, seed, seed_hash, seen_version, seat, commands } = primitives.signed_play;
    assert.equal(bytesToHex(formulas.seatSeedHashOf(id, hexToBytes(seed))), seed_hash);
    const seen = {
      version: seen_version,
      hash: hexToBytes(primitives.chain.links[seen_version - 1].hash),
    };
    for (const due of commands) {
      const statement = formulas.commandStatement(
        id,
        seen,
        seat,
        due.kind,
        hexToBytes(due.content),
      );
      const [signature, signer] = [hexToBytes(due.signature), hexToBytes(public_key)];
      assert.equal(bytesToHex(statement), due.statement);
      assert(formulas.isSignedByDevice(statement, signature, signer));
      assert(!formulas.isSignedByDevice(statement.slice(1), signature, signer));
      assert(!formulas.isSignedByDevice(statement, new Uint8Array(64), signer));
      assert(!formulas.isSignedByDevice(statement, signature, new Uint8Array(65)));
    }
  });
});

describe("the exports", () => {
  const NEED_THE_RULES = ["bad/false-result.toml", "bad/refusable-move.toml"];

  test("are all listed", () => {
    const files = ["good", "bad"].flatMap((folder) =>
      readdirSync(`${VECTORS}/${folder}`).map((name) => `${folder}/${name}`),
    );
    assert.deepEqual(
      listing.exports.map(({ file }: { file: string }) => file).sort(),
      files.sort(),
    );
  });

  for (const { file, verified, check, entry } of listing.exports) {
    if (NEED_THE_RULES.includes(file)) {
      test(`${file} passes, with the note that only the rules would catch it`, async () => {
        assert.deepEqual([verified, check], [false, "moves"]);
        const report = await verifyRecord(vector(file), { keys });
        assert(report.verified);
        assert.match(report.notes.join(), /The moves were not judged/);
      });
    } else {
      // `log` is the part of the `moves` check that needs no rules.
      const due = verified ? "none" : `${check.replace("moves", "log")} ${entry ?? ""}`.trim();
      test(`${file} has the fault: ${due}`, async () => {
        assert.equal(await faultOf(vector(file), { keys }), due);
        assert.equal(await faultOf(vector(file)), due);
      });
    }
  }
});

describe("the report", () => {
  test("gives what a player compares with their own evidence", async () => {
    const { matchId, seedHash, seatSeeds } = await verifyRecord(good("bot-and-clock"));
    const { match, proof } = JSON.parse(JSON.stringify(parse(good("bot-and-clock"))));
    assert.deepEqual(
      [matchId, seedHash, seatSeeds],
      [match.id, proof.commitment.seed_hash, proof.seat_seeds],
    );
  });

  test("notes what it cannot vouch for, and only that", async () => {
    const notes = async (name: string, options?: VerifyOptions) =>
      (await verifyRecord(good(name), options)).notes;
    assert.match(String(await notes("forfeit")), /not judged.*only from the file.*No receipt/);
    assert.match(String(await notes("scripted")), /was scripted/);
    assert.match(String(await notes("keys-rotated")), /voided/);
    const receipts = [lastReceipt(good("forfeit"))];
    assert.equal((await notes("forfeit", { keys, receipts })).length, 1);
    const unseeded = forged(good("never-started"), ([, joining]) => {
      Object.assign(joining?.events[0]?.kind.value ?? {}, { seed: new Uint8Array() });
    });
    assert.match(String((await verifyRecord(unseeded)).notes), /"ann" added no seed/);
    assert.deepEqual((await verifyRecord(unseeded)).caveats[3], {
      kind: "unseeded",
      playerId: "ann",
    });
  });

  test("notes the moves that a platform made, and whom it ejected", async () => {
    const notes = async (name: string) =>
      (await verifyRecord(good(name))).notes.filter((note) => note.includes("platform"));
    assert.deepEqual(await notes("seats-closed-up"), [
      'The platform "studio" made 1 move for "boris".',
      'The platform "studio" made 1 move for "clara".',
    ]);
    assert.deepEqual(await notes("reclaimed-and-ejected"), [
      'The platform ejected "boris".',
      'The platform ejected "ann".',
    ]);
  });

  test("takes an ejection that calls a table off for no move", async () => {
    const command = create(CommandSchema, { kind: { case: "eject", value: { playerId: "ann" } } });
    const eject = (bodies: EntryBody[]) => Object.assign(bodies.at(-1) ?? {}, { command });
    assert.equal(await faultOf(forged(good("never-started"), eject)), "none");
  });
});

describe("keys and receipts", () => {
  const text = good("forfeit");
  const copy = forged(text, () => {});

  test("only the given keys are accepted", async () => {
    assert.equal(await faultOf(copy), "none");
    assert.equal(await faultOf(copy, { keys }), "signatures 1");
    assert.equal(await faultOf(text, { keys: [] }), "signatures 1");
    assert.equal(await faultOf(text, { keys: [new Uint8Array(5)] }), "signatures");
    const keyless = replaced(text, /^keys = .*/m, "keys = []");
    assert.equal(await faultOf(keyless, { keys }), "none");
    assert.equal(await faultOf(keyless), "signatures 1");
  });

  test("a receipt must be true, and for this match", async () => {
    const [ours, other] = [lastReceipt(text), lastReceipt(good("quitter"))];
    assert.equal(await faultOf(text, { receipts: [other, ours] }), "none");
    assert.equal(await faultOf(text, { receipts: [other] }), "receipts");
    for (const signature of [other.signature, new Uint8Array(3)]) {
      assert.equal(await faultOf(text, { receipts: [{ ...ours, signature }] }), "receipts 4");
    }
  });

  test("a receipt exposes a second history", async () => {
    const changed = forged(text, (bodies) => Object.assign(bodies[1] ?? {}, { requestId: "x" }));
    const longer = forged(text, (bodies) => bodies.push(...bodies.slice(-1)));
    for (const fork of [changed, longer]) {
      const { checks } = await verifyRecord(copy, { receipts: [lastReceipt(fork)] });
      assert.match(checks.at(-1)?.detail ?? "", /signed two histories/);
    }
  });
});

describe("a dishonest server is caught when it", () => {
  const changes: Record<string, (deal: Deal) => unknown> = {
    dealer: (deal) => Object.assign(deal, { dealer: 1 - (deal.dealer ?? 0) }),
    hands: (deal) => deal.hands.reverse(),
    stock: (deal) => deal.stock.splice(0, 1, deal.trump),
    trump: (deal) => Object.assign(deal, { trump: deal.hands[0]?.cards[0] }),
    scores: (deal) => deal.scores.push(0, 2),
  };
  for (const [part, change] of Object.entries(changes)) {
    test(`changes only the ${part} of a deal`, async () => {
      for (const name of ["durak", "kozel", "scripted"]) {
        for (const index of [0, 1]) {
          const text = forged(good(name), (bodies) => change(dealsIn(bodies)[index] as Deal));
          const detail = (await verifyRecord(text)).checks.at(-1)?.detail ?? "";
          assert.match(detail, new RegExp(`Deal ${index + 1} does not follow .* its ${part}`));
        }
      }
    });
  }

  const set = (index: number, fields: object) => (bodies: EntryBody[]) =>
    Object.assign(bodies[index] ?? {}, fields);
  const lies: [string, (bodies: EntryBody[]) => unknown, string][] = [
    ["chooses the match's id", set(0, { requestId: "another" }), "log 1"],
    ["turns back the time", set(2, { timeMs: 5n }), "log 3"],
    ["moves for a stranger", set(3, { actor: undefined }), "log 4"],
    ["seats two in one seat", (bodies) => bodies.splice(1, 0, ...bodies.slice(1, 2)), "log 3"],
    ["leaves out the end", (bodies) => bodies.pop(), "log 8"],
    ["goes on after the end", (bodies) => bodies.push(...bodies.slice(-1)), "log 10"],
  ];
  for (const [lie, edit, fault] of lies) {
    test(lie, async () => assert.equal(await faultOf(forged(good("quitter"), edit)), fault));
  }
});

describe("with signed play", () => {
  type Kind = MessageInitShape<typeof EventSchema>["kind"];
  type Edit = (bodies: EntryBody[]) => unknown;
  const add =
    (version: number, kind: Kind): Edit =>
    (bodies) =>
      bodies[version - 1]?.events.push(create(EventSchema, { kind }));
  const change =
    (version: number, fields: object): Edit =>
    (bodies) =>
      Object.assign(bodies[version - 1]?.events[0]?.kind.value ?? {}, fields);
  const signedFor =
    (version: number, seenVersion: number): Edit =>
    (bodies) =>
      Object.assign(bodies[version - 1]?.command?.kind.value ?? {}, { seenVersion });
  const complaintOf = async (name: string, edit: Edit) => {
    const { checks } = await verifyRecord(forged(good(name), edit, { keepCommitment: true }));
    return checks.flatMap(({ name, ok, detail }) => (ok ? [] : `${name}: ${detail}`)).join();
  };
  const device = { publicKey: new Uint8Array(65), seedHash: new Uint8Array(32) };
  const newDevice: Kind = { case: "deviceChanged", value: { seat: 0, device } };
  const seed = new Uint8Array(32);
  const started = create(EventSchema, { kind: { case: "started", value: {} } });

  // Ann joins in entry 2, Boris in 3 with the lock, and only Ann's seed comes, in 4.
  const WITHHELD = "signed-seed-withheld";
  // The seats are locked in entry 7, which leaves two of four, and the match starts in 9.
  const CLOSED_UP = "signed-seats-closed-up";
  const lies: [string, Edit, string][] = [
    [WITHHELD, change(2, { device: undefined }), "2: A player must join with a device"],
    [WITHHELD, change(2, { seed }), "2: It joins with an open seed"],
    [CLOSED_UP, add(9, newDevice), "9: It names a seed after the lock"],
    [WITHHELD, add(3, { case: "seatsLocked", value: {} }), "3: It locks the seats again"],
    [
      CLOSED_UP,
      add(7, { case: "joined", value: { seat: 3, playerId: "eve", device } }),
      "7: It fills a seat after the lock",
    ],
    [WITHHELD, add(4, { case: "left", value: { seat: 1 } }), "4: It empties a seat after the lock"],
    [WITHHELD, add(4, newDevice), "4: It changes a device between the lock and the start"],
    [WITHHELD, change(4, { seat: 1 }), "4: Its seed does not come from that seat's player"],
    [WITHHELD, change(4, { seed }), "4: Its seed does not come from that seat's player"],
    [
      WITHHELD,
      (bodies) => bodies[3]?.events.push(...bodies[3].events),
      "4: It reveals a seat's seed again",
    ],
    [
      WITHHELD,
      (bodies) => bodies[4]?.events.unshift(started),
      "5: It starts the match without every seed",
    ],
    [
      WITHHELD,
      (bodies) => bodies[2]?.events.splice(1, 1, started),
      "3: It starts the match before the lock",
    ],
    [WITHHELD, signedFor(4, 4), "4: It is not signed for one of the versions just before it"],
  ];
  for (const [name, edit, complaint] of lies) {
    test(`a server is caught at entry ${complaint}`, async () => {
      assert.match(await complaintOf(name, edit), new RegExp(`^players: Entry ${complaint}`));
    });
  }

  test("a command may come 65 versions after the one that it answers, and no later", async () => {
    const delayed = (versions: number) =>
      complaintOf(WITHHELD, (bodies) => {
        const idle = { ...(bodies[2] as EntryBody), command: undefined, events: [] };
        bodies.splice(3, 0, ...Array(versions - 1).fill(idle));
      });
    assert.match(await delayed(65), /^readable: match.version/);
    assert.match(await delayed(66), /^players: Entry 69: It is not signed for one of the versions/);
  });

  test("a move cannot be kept for the next bout", async () => {
    const endsBout: Kind = {
      case: "game",
      value: { kind: { case: "durak", value: { kind: { case: "beatenOff", value: {} } } } },
    };
    // Entry 7 has the first move of its seat, which is made to answer the start.
    const keep: Edit = (bodies) => [add(6, endsBout)(bodies), signedFor(7, 5)(bodies)];
    assert.match(await complaintOf("signed-durak", keep), /^players: Entry 7: A bout or trick/);
  });

  test("its events are a fault in any other match", async () => {
    const reveal = add(2, { case: "seedRevealed", value: { seat: 0, seed } });
    assert.equal(await complaintOf("never-started", reveal), "log: Entry 2: It needs signed play");
  });

  test("the lock is a checkpoint", async () => {
    const text = replaced(good(WITHHELD), /(version = 3, .*), key_id.*"/, "$1");
    assert.equal(await faultOf(text), "signatures 3");
  });

  for (const name of ["signed-by-every-sender", CLOSED_UP, WITHHELD]) {
    test(`${name} has the counts and the notes of kozyr verify`, async () => {
      const words = ["verify", "--json", `${VECTORS}/good/${name}.toml`];
      const due = JSON.parse(execFileSync(KOZYR, words, { encoding: "utf8" }));
      const { seats, notes } = await verifyRecord(good(name));
      assert.deepEqual(
        seats.map(({ playerId: player, newKey: new_key, ...rest }) => ({
          player,
          new_key,
          ...rest,
        })),
        due.seats,
      );
      assert.deepEqual(notes.slice(3), due.notes.slice(1));
    });
  }
});

describe("odd text is read exactly", () => {
  test("a player whose id begins with U+FEFF is not the one without it", async () => {
    const text = forged(good("never-started"), ([, joining]) => {
      Object.assign(joining?.events[0]?.kind.value ?? {}, { playerId: "\uFEFFann" });
    });
    assert.equal(await faultOf(text), "readable");
    assert.equal(await faultOf(replaced(text, '"ann"', '"\uFEFFann"')), "none");
  });

  test("a label may be named __proto__, and may be empty", () => {
    const annex = Buffer.from("\x12\x0e\x0a\x09__proto__\x12\x01x\x12\x03\x0a\x01e");
    assert.equal(JSON.stringify(labelsOf(annex)), '{"__proto__":"x","e":""}');
  });
});

describe("an edited file", () => {
  const text = good("keys-rotated");

  test("fails when any line is left out, but for a default option", async () => {
    const lines = text.split("\n");
    const options = lines.slice(lines.indexOf("[rules]") + 1, lines.indexOf("[[deals]]"));
    for (const [index, line] of lines.entries()) {
      const { verified } = await verifyRecord(lines.toSpliced(index, 1).join("\n"));
      assert.equal(verified, line === "" || options.includes(line), line);
    }
  });

  test("fails when any value is changed", async () => {
    const values = [...text.matchAll(/"(?:[^"\\]|\\.)*"(?! =)|(?<=[ [])(?:\d+|true|false)\b/g)];
    assert(values.length > 80);
    for (const { 0: value, index } of values) {
      const digit = (old: string) => (old === "7" ? "8" : "7");
      const flag = { true: "false", false: "true" }[value];
      const other = flag ?? value.replace(/(?<=^"?)[^"]/, digit);
      const edited = text.slice(0, index) + other + text.slice(index + value.length);
      assert.notEqual(await faultOf(edited), "none", `${value} at ${index}`);
    }
  });

  const edits: [string, string | RegExp, string, string][] = [
    ["a BOM", /^/, "\uFEFF", "none"],
    ["other line ends", /\n/g, "\r\n", "none"],
    ["cards as people type them", "7C TC 9D", "10♣ 9d  7c", "none"],
    ["no labels and no annex", /^labels = .*|, annex = "[^"]*"/gm, "", "none"],
    ["labels but no annex", /, annex = "[^"]*"/, "", "readable"],
    ["an added move", '"0 resign",\n', '"0 resign", "1 pass",\n', "readable"],
    ["an added claim", "[match]", '[match]\nwinner = "ann"', "readable"],
    ["an added key", "keys = [", `keys = ["${bytesToHex(FORGER_KEY)}",`, "signatures"],
    ["an unsigned checkpoint", /(version = 3, .*), key_id.*"/, "$1", "signatures 3"],
    ["an unknown key in the proof", "[proof]", "[proof]\nsalt = 1", "proof"],
    ["a float for an integer", "format = 1", "format = 1.0", "proof"],
    ["upper-case hex", /(?<=server_seed = ")./, "A", "proof"],
    ["unpadded base64", /=+"/, '"', "proof"],
  ];
  for (const [edit, old, by, fault] of edits) {
    test(`with ${edit} has the fault: ${fault}`, async () => {
      assert.equal(await faultOf(replaced(text, old, by)), fault);
    });
  }

  test("gets a printable complaint, whatever it holds", async () => {
    const junk = ["", "\0", "proof = 1", "[proof]", `a = ${"[".repeat(100_000)}`, null, 7];
    const hostile = '[proof]\n"\\u001b[2J\\u202e" = 1';
    for (const input of [...junk, hostile, " ".repeat(2 ** 26 + 1)]) {
      const { checks } = await verifyRecord(input as string);
      assert.deepEqual(
        checks.map(({ name, ok }) => [name, ok]),
        [["proof", false]],
      );
      assert.doesNotMatch(checks[0]?.detail ?? "", /\p{C}|cannot be checked/u);
    }
  });
});
