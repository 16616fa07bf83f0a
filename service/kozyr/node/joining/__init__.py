"""What a node checks before it serves: the feature level, the keys and the database's history."""

from functools import partial
from typing import NamedTuple

from kozyr.fair.signing import Signer
from kozyr.node.joining.needed_keys import bring_keys
from kozyr.node.joining.restores import RestoreCheck
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.deployment.keys import SIGNING_KEY, TOKEN_KEY, HeldKeys
from kozyr.runtime.deployment.release import Release
from kozyr.store.shared_values import shared_values_of
from kozyr.store.store import Store


class Joined(NamedTuple):
    deployment: Deployment
    restore_check: RestoreCheck
    token_keys: list[bytes]
    signers: list[Signer]


def keys_in(keyring: Keyring) -> HeldKeys:
    return HeldKeys.of(keyring.existing_token_keys(), keyring.existing_signers())


async def join_deployment(store: Store, keyring: Keyring, release: Release, time: Time) -> Joined:
    database = store.database
    # A key is made only for a database that has none.
    in_use = await database.read(partial(shared_values_of, names=[TOKEN_KEY, SIGNING_KEY]))
    token_keys = keyring.existing_token_keys() if in_use[TOKEN_KEY] else keyring.token_keys()
    signers = keyring.existing_signers() if in_use[SIGNING_KEY] else keyring.signers()
    await time.synchronise(store)
    await database.write(
        partial(bring_keys, token_keys=token_keys, signers=signers, now=time.now())
    )
    restore_check = RestoreCheck(store, time, keyring.folder)
    await restore_check.at_start()
    await restore_check.warn_of_held_matches()
    store.before_return += [restore_check.after_outage, restore_check.warn_of_held_matches]
    deployment = Deployment(store, release, HeldKeys.of(token_keys, signers))
    await deployment.refresh()
    return Joined(deployment, restore_check, token_keys, signers)
