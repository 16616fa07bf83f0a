from pathlib import Path

from tests.compatibility.surface import surface


def test_nothing_that_was_released_has_gone():
    released = set(Path(__file__).with_name("surface.txt").read_text().splitlines())
    assert "kozyr serve KOZYR_DATABASE_URL" in released
    assert released - surface() == set()
