"""A game without trumps announces none, and its matches from release 0.2.0 still open."""

from pathlib import Path

import pytest
from high_card import HIGH_CARD

from kozyr.analysis.luck import HIGH_CARDS, LuckStudy
from kozyr.audit.verify import verify
from kozyr.cli.terminal.drawing import Drawing
from kozyr.core.cards import deck_from
from kozyr.core.seats import OPEN_CARDS, SPECTATOR
from kozyr.games import GAMES
from kozyr.match.encoder.updates import update_for
from kozyr.record.export import versions_of
from kozyr.record.proof import read_proof
from kozyr.record.reader import parse_record
from kozyr.record.replay import replay
from kozyr.v1.audit_service_pb2 import MatchLog
from kozyr.warehouse.flattening import rows_of
from kozyr.warehouse.tables import DealRow
from tests.analysis.planted import concluded
from tests.support.log_builder import PUBLIC_KEYS, LogBuilder, export_record

STORED = Path(__file__).with_name("stored") / "0.2.0"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(GAMES, HIGH_CARD.name, HIGH_CARD)


def played(**settings):
    return LogBuilder("high_card", **settings).fill().play()


@pytest.mark.parametrize("scripted", [False, True])
def test_updates_the_terminal_and_records_name_no_trump(scripted):
    deal = HIGH_CARD.deal(deck_from(9), 2, 0, None)
    builder = played(script=[deal._replace(trump=deal.stock[-1])] * scripted)
    drawing, told = Drawing(builder.match.terms.settings.rules, ["ann", "boris"]), ""
    for version in builder.versions:
        for viewer in (0, SPECTATOR, OPEN_CARDS):
            update = update_for(version, viewer, builder.now)
            told += f"{update}{drawing.story(update.events)}{drawing.table(update.view)}"
    told += (export := builder.export())
    assert all(words in told for words in (" deals.", "Stock: 20 cards", "dealt {", "[[deals]]"))
    assert "trump" not in told.lower()
    assert verify(export).verified


def test_the_luck_report_counts_only_high_cards():
    builders = [played(seed=seed) for seed in range(30)]
    analysis = concluded(LuckStudy("ann"), builders)
    (figure,) = analysis.luck
    assert (figure.measure, figure.expected) == (HIGH_CARDS, pytest.approx(30 * 2 * 16 / 24))
    assert "trump" not in analysis.summary


def test_the_warehouse_has_nulls_for_the_trump():
    rows = [row for row in rows_of(played().versions, 1, MatchLog()) if type(row) is DealRow]
    assert [(row.trump, row.trumps) for row in rows] == [(None, None)] * 2


@pytest.mark.parametrize("name", ["played", "resigned", "scripted"])
def test_a_match_that_0_2_0_stored_verifies_replays_and_exports_as_it_was(name):
    stored = (STORED / f"{name}.toml").read_text()
    assert verify(stored, keys=PUBLIC_KEYS.values()).verified
    record = parse_record(stored)
    *_, last = replay(record)
    assert list(HIGH_CARD.outcome(last.state).places) == record.match["places"]
    entries = read_proof(record.proof).entries
    assert list(versions_of(entries))[-1].match.table == last.state
    assert export_record(entries, PUBLIC_KEYS) == stored
