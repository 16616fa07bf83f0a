import secrets

from kozyr.node.keyring import Keyring
from tests.support.calls import refused
from tests.support.cluster import member_at
from tests.support.servers import kozyr, node_at, token


async def warnings_at_start(data_dir, url, caplog):
    caplog.clear()
    async with node_at(data_dir, url):
        return [record.getMessage() for record in caplog.records if "key" in record.getMessage()]


async def test_a_node_with_other_keys_says_so_at_every_start(tmp_path, url, caplog, postgres):
    assert await warnings_at_start(tmp_path / "ours", url, caplog) == []

    for _ in range(2):
        first, second, third = await warnings_at_start(tmp_path / "other", url, caplog)
        assert "lacks the token key" in first
        assert "lacks the signing key" in second
        assert third.endswith("run: kozyr sealing on")
    assert await warnings_at_start(tmp_path / "ours", url, caplog) == []

    for warning in (first, second):
        postgres.sql(warning.partition("run: ")[2], url.rpartition("/")[2])
    kozyr("sealing", "on", "--data-dir", tmp_path / "other", "--database-url", url)
    assert await warnings_at_start(tmp_path / "other", url, caplog) == []


async def test_a_signing_key_is_rotated_quietly_and_a_node_left_behind_says_so(
    tmp_path, url, caplog
):
    keys = tmp_path / "signing.keys"
    await warnings_at_start(tmp_path, url, caplog)
    before = keys.read_text()

    Keyring(tmp_path).rotate()
    assert await warnings_at_start(tmp_path, url, caplog) == []

    keys.write_text(before)
    (warning,) = await warnings_at_start(tmp_path, url, caplog)
    assert "lacks the signing key" in warning


async def test_a_token_key_is_rotated_in_three_steps_with_nobody_signed_out(tmp_path, url, caplog):
    old, new = secrets.token_hex(32), secrets.token_hex(32)
    tokens = {}
    for key in (old, new):
        (tmp_path / "token.key").write_text(key)
        tokens[key] = token(tmp_path, "ann")

    for keys in ([old], [new, old], [old, new], [new]):
        (tmp_path / "token.key").write_text("\n".join(keys))
        async with member_at(tmp_path, url) as (_, users):
            for key, bearer in tokens.items():
                if key in keys:
                    assert (await users.nobody(bearer).create()).match_id
                else:
                    with refused("TOKEN_INVALID"):
                        await users.nobody(bearer).create()
    assert "key" not in caplog.text
