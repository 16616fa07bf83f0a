"""Reading a record: as people type it, and when it is not well formed."""

import random
import re

import pytest

from kozyr.games import GAMES
from kozyr.record.document import MAX_BYTES
from kozyr.record.model import RecordError
from kozyr.record.reader import parse_record, read_record
from kozyr.record.replay import IllegalMove, replay, summary
from kozyr.record.words import parse_cards, parse_own_move
from kozyr.record.writer import write_record
from tests.support.sample_records import DURAK, KOZEL, SECOND_DEAL, SHORT_FIRST_DEAL, changed

FUZZ_ROUNDS = 6000
CARD = r"\b([2-9TJQKA])([CDHS])\b"


def with_suits(symbols):
    suits = dict(zip("CDHS", symbols, strict=True))
    return lambda text: re.sub(CARD, lambda card: card[1] + suits[card[2]], text)


def as_lists(text):
    cards = r'"((?:[2-9TJQKA][CDHS] ?)+)"'
    return re.sub(cards, lambda found: str(found[1].split()), text)


WAYS = {
    "small cards": lambda text: re.sub(CARD, lambda card: card[0].lower(), text),
    "capitals": lambda text: re.sub(r'"(\d .*?|free|durak|kozel)"', lambda f: f[0].upper(), text),
    "True": lambda text: text.replace("true", "True").replace("[2, 8]", "[2, 8] # x = TRUE"),
    "10": lambda text: re.sub(r"\bT(?=[CDHS]\b)", "10", text),
    "symbols": with_suits("♣♦♥♠"),
    "white symbols": with_suits("♧♢♡♤"),
    "emoji": with_suits([suit + "\ufe0f" for suit in "♣♦♥♠"]),
    "text selectors": with_suits([suit + "\ufe0e" for suit in "♣♦♥♠"]),
    "commas": lambda text: re.sub(CARD + " ", r"\1\2,", text),
    "spaces": lambda text: re.sub(CARD, " \t\\1\\2 ,\u00a0", text),
    "lists": as_lists,
    "other order": lambda text: text.replace("TD TS", "TS TD").replace("AH TC", "TC AH"),
    "pasted": lambda text: "```toml\n" + text.replace(" = ", "\u00a0=\u00a0") + "```\n",
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "comments": lambda text: text.replace("\n", f" # it's \"{'9' * 200} a.b.c.d.e.f.g.h.i.j\n"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", [DURAK, KOZEL], ids=["durak", "kozel"])
def test_every_way_of_typing_gives_the_same_record(text, way):
    assert WAYS[way](text) != text
    assert parse_record(WAYS[way](text)) == parse_record(text)


@pytest.mark.parametrize("name", ["Аня", "李", "عمر", "🂡", 'a "b" \\ = True', "\x1b[2J\n\x7f", ""])
def test_any_name_survives_writing_and_reading(name):
    record = parse_record(DURAK)
    record = type(record)(record.game, record.options, (name, "Boris"), record.deals)
    assert parse_record(write_record(record).encode("utf-16")) == record


def test_a_position_has_defaults():
    deal = parse_record(KOZEL).deals[0].deal
    assert (deal.dealer, deal.stock, deal.scores) == (0, (), (2, 8))
    assert parse_record(SHORT_FIRST_DEAL).deals[0].deal.dealer == 1


def test_a_player_types_a_move_without_a_seat():
    assert str(parse_own_move(GAMES["durak"], "Beat 10♠, 9h", 2)) == "2 beat TS 9H"
    with pytest.raises(RecordError, match="a verb"):
        parse_own_move(GAMES["durak"], " ", 2)


TWO_DEALS = SHORT_FIRST_DEAL + SECOND_DEAL
MALFORMED = [
    (DURAK, 'game = "durak"', "", 'the key "game" is missing'),
    (DURAK, '"durak"', '"poker"', 'no game "poker"; it must be durak or kozel'),
    (DURAK, "players", "playrs", 'unknown key "playrs"; did you mean "players"?'),
    (DURAK, "stock", "Stok", 'deal 1: unknown key "Stok"; did you mean "stock"?'),
    (DURAK, "transfer", "tranfser", 'no option "tranfser"; did you mean "transfer"?'),
    (DURAK, '["Ann", "Boris"]', '"Ann"', '"players" must be a list, not text'),
    (DURAK, '"Boris"', "7", "a player must be text in quotes, not a whole number"),
    (DURAK, ', "Boris"', "", "needs 2, 3 or 4 seats, not 1"),
    (DURAK, "deck = 24", "deck = 32", "deck must be 36, 24 or 52, not 32"),
    (DURAK, "deck = 24", "deck = 24.0", "deck must be 36, 24 or 52"),
    (DURAK, "deck = 24", "deck = [24]", '"deck" must be a single value'),
    (DURAK, "deals = 2", "deals = true", "deals must be 1 to 100"),
    (DURAK, "transfer = true", "show_transfer = true", "show_transfer needs transfer"),
    (DURAK, "[[deals]]", "[deals]", "each headed [[deals]], must be a list"),
    (DURAK, "dealer = 0", "", 'deal 1: the key "dealer" is missing'),
    (DURAK, "dealer = 0", "dealer = false", '"dealer" must be a whole number, not true'),
    (DURAK, "dealer = 0", "dealer = 2026-01-01", "not a date"),
    (DURAK, "dealer = 0", "dealer = -1", "the dealer is seat -1"),
    (DURAK, "dealer = 0", "dealer = 0\nscores = [0, 0]", "no piles or scores"),
    (DURAK, "9C TC", "9C 1C", 'deal 1: the hand of seat 0: "1C" is not a card'),
    (DURAK, "9C TC", "9C ТС", "more than once: A♣; a Cyrillic Т is always the ace"),
    (DURAK, "9C TC", "9C 10Ч", '"10Ч" is not a card; write a rank'),
    (DURAK, "9C TC", "9C 9C", "listed more than once: 9♣"),
    (DURAK, "9C TC", "9C 6C", "not in this deck: 6♣"),
    (DURAK, "9C TC", "9C", "seat 0 is dealt 5 cards"),
    (DURAK, "KC AC", "AC", "missing from the hands and the stock: K♣"),
    (DURAK, 'trump = "KH"', 'trump = "QH"', "must end with the trump Q♥"),
    (DURAK, 'trump = "KH"', 'trump = "KH QH"', "one card, not 2"),
    (DURAK, '"0 take"', '"2 take"', 'deal 1, move 3 ("2 take"): there is no seat "2"'),
    (DURAK, '"0 take"', '"-1 take"', 'there is no seat "-1"'),
    (DURAK, '"0 take"', f'"{"1" * 5000} take"', "there is no seat"),
    (DURAK, '"0 take"', '"٠ take"', "a seat's number, a verb"),
    (DURAK, '"0 take"', '"take"', "a seat's number, a verb"),
    (DURAK, '"0 take"', "0", "deal 1, move 3: a move must be text"),
    (DURAK, '"0 take"', '"0 lead 9C"', 'durak has no move "lead"'),
    (DURAK, '"0 take"', '"0 take 9C"', "take cannot have 1 card"),
    (DURAK, '"0 take"', '"0 resign 9C"', "resign cannot have 1 card"),
    (DURAK, '"0 take"', '"0 attack"', "attack cannot have 0 cards"),
    (DURAK, "beat TS KS", "beat KS", "beat cannot have 1 card"),
    (TWO_DEALS, "dealer = 1", "leader = 1", "deal 2: only the first deal may be a position"),
    (TWO_DEALS, '"QC", "JC"', '"", "JC"', "the leader has no cards"),
    (TWO_DEALS, '"QC", "JC"', '"QC", ""', "at least two sides"),
    (TWO_DEALS, '"QC", "JC"]', '"QC", ""]\nstock = "9S"', "needs an empty stock"),
    (TWO_DEALS, '["QC", "JC"]', "[]", "0 hands for 2 seats"),
    (KOZEL, "1 lead KH", "1 lead 6H 7H 8H 9H KH", "lead cannot have 5 cards"),
    (KOZEL, "1 lead KH", "1 pass", 'kozel has no move "pass"'),
    (KOZEL, "leader = 1", "leader = 2", "the leader is seat 2"),
    (KOZEL, "KH 9C", "KH", "hands must be of one size"),
    (KOZEL, "leader = 1", 'leader = 1\nstock = "6H 7H"', "every hand has four cards"),
    (KOZEL, "[2, 8]", "[2, 12]", "below the penalty_limit of 12"),
    (KOZEL, "[2, 8]", "[2]", "each of the 2 sides"),
    (KOZEL, "[2, 8]", "[]", '"scores" is empty'),
    (KOZEL, '"6D 7D"', '"6D AH"', "listed more than once: A♥"),
    (KOZEL, '"6D 7D"', '[["6D"]]', "the pile of side 1: cards must be text"),
    (KOZEL, '"kozel"', '"kozel', "is not TOML: Illegal character '\\n' (at line 1"),
]


@pytest.mark.parametrize(
    ("text", "old", "new", "message"), MALFORMED, ids=[case[3] for case in MALFORMED]
)
def test_a_malformed_record_is_told_where_and_why(text, old, new, message):
    with pytest.raises(RecordError, match=f"^game.toml: .*{re.escape(message)}"):
        parse_record(changed(text, old, new), "game.toml")


HOSTILE = {
    "nested too deeply": ["a = " + "[" * 50_000, "a = " + "{b = " * 50_000, "a" + ".a" * 10**5],
    "too long": ["a = " + "9" * 10**6, "a = 0x" + "f" * 10**4, "a" * 10**6 + " = 1"],
    "more than 500,000 lists": ["a = [" + "[]," * 500_001 + "]"],
    "more than 200 words": [changed(DURAK, "KC AC", "KC " * 10**4)],
    "is not TOML": ['"' * 10**5, "a = '''" + "''x" * 10**4, 'a = "' + "\\" * 10**5],
    "curly quotes": [changed(DURAK, '"Ann"', "“Ann”")],
    "line 2 is not UTF-8": [changed(DURAK, "Ann", "Аня").encode("cp1251")],
    "is not UTF-16": [DURAK.encode("utf-16")[:-1]],
    "is not text": [DURAK.encode() + bytes(8)],
}


@pytest.mark.parametrize("message", HOSTILE)
def test_a_hostile_file_gets_a_short_message(message):
    for data in HOSTILE[message]:
        with pytest.raises(RecordError, match=message) as error:
            parse_record(data)
        assert len(str(error.value)) < 400


def test_the_limit_is_32_mib_exactly(tmp_path):
    path = tmp_path / "large.toml"
    path.write_bytes((DURAK + "#").encode().ljust(MAX_BYTES))
    assert read_record(path) == parse_record(DURAK)
    path.write_bytes((DURAK + "#").encode().ljust(MAX_BYTES + 1))
    with pytest.raises(RecordError, match=r"large\.toml: is larger than the limit of 32 MiB"):
        read_record(path)


PIECES = [
    *"[]{}\"'=,.#\n\\- ",
    *["0", "-1", "99999999999999999999", "1.5", "inf", "true", "[]", "{}", '""', "1979-05-27"],
    *[
        "AS",
        "2c",
        "♥",
        "\ufe0f",
        "\\u001b",
        "\x00",
        "resign",
        "beat",
        "leader = 0\n",
        "[[deals]]\n",
    ],
]


def mutated(text, rng):
    parts = re.findall(r'\w+|"[^"\n]*"|.|\n' if rng.random() < 0.5 else r"\w+|.|\n", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([PIECES, parts, [""]]))]
    return "".join(parts)


def test_a_mutated_record_is_read_or_refused_but_never_crashes():
    rng, endings = random.Random(0), set()
    for _ in range(FUZZ_ROUNDS):
        try:
            record = parse_record(mutated(rng.choice([DURAK, KOZEL, TWO_DEALS]), rng))
            for frame in replay(record):
                summary(record.game, frame)
            assert parse_record(write_record(record)) == record
            endings.add("played")
        except (RecordError, IllegalMove) as error:
            endings.add((type(error), str(error).isprintable()))
    assert endings == {"played", (RecordError, True), (IllegalMove, True)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Т♠ К♦ Д♥ В♣", "AS KD QH JC"), ("♠J ♥10 ♦т", "JS TH AD"), ("АС 9Н T♠ в♠", "AC 9H TS JS")],
)
def test_cards_as_russian_speakers_type_them(typed, meant):
    assert parse_cards(typed) == parse_cards(meant)
