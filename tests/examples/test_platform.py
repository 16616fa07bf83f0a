import json
import os
import subprocess
import sys
from pathlib import Path

from kozyr.node.process import ServerProcess

EXAMPLE = Path(__file__).parents[2] / "examples/platform"


def run(script, folder, **env):
    command = [sys.executable, EXAMPLE / script, folder]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | env, timeout=150
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_shop_pays_the_winner_once_although_the_webhook_comes_twice(tmp_path):
    shop = tmp_path / "shop"
    run("identity.py", shop)
    flags = "--identity-providers", str(shop / "providers.toml"), "--webhook-hosts", "127.0.0.1"
    with ServerProcess(tmp_path / "server", *flags, "--bot-workers", "0") as server:
        done = run("shop.py", shop, KOZYR_SERVER=server.address)

    paid, repeated, balances = done.stdout.splitlines()
    winners = paid.removeprefix("Verified the match, and paid 20 to ").rstrip(".").split(" and ")
    assert repeated == "That match was already paid."
    assert json.loads(balances.removeprefix("Balances:")) == {
        name: 20 // len(winners) - 10 if name in winners else -10 for name in ("ann", "boris")
    }
    assert set(winners) <= {"ann", "boris"}
