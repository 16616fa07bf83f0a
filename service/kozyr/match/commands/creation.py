"""A match's id, its commitment and its first entry."""

from collections.abc import Mapping
from hashlib import sha256

from kozyr.fair.shuffle import seed_hash
from kozyr.fair.signing import Signer, commitment_statement
from kozyr.match.commands.seating import seat_planned_bots
from kozyr.match.commands.settings import check_start_at
from kozyr.match.entries import make_entry
from kozyr.match.fold import Draft, unplayed
from kozyr.match.model import Actor, CommandEnvelope
from kozyr.match.version import MatchVersion
from kozyr.v1.fairness_pb2 import Commitment
from kozyr.v1.log_pb2 import Annex, Command
from kozyr.v1.match_pb2 import Event


def match_id_for(tenant: str, creator: Actor, request_id: str) -> str:
    """A retried creation lands on the same match. None of the parts can hold a NUL."""
    parts = ("kozyr/v1/match", tenant, str(creator.role), creator.subject, request_id)
    return sha256("\0".join(parts).encode()).hexdigest()[:32]


def create(
    tenant: str,
    envelope: CommandEnvelope,
    labels: Mapping[str, str],
    *,
    now: int,
    signer: Signer,
    server_seed: bytes,
    nonce: bytes,
) -> MatchVersion:
    """Version 1, from an envelope whose command came from `settings.create_command`."""
    match_id = match_id_for(tenant, envelope.actor, envelope.request_id)
    command = Command(create=envelope.command.create)
    annex = Annex(nonce=nonce, labels=labels).SerializeToString() if labels else b""
    if annex:
        command.create.annex_hash = sha256(annex).digest()
    hidden, settings = seed_hash(server_seed), command.create.settings.SerializeToString()
    commitment = Commitment(
        seed_hash=hidden,
        settings=settings,
        key_id=signer.key_id,
        signature=signer.sign(commitment_statement(match_id, hidden, settings)),
    )
    created = Event.Created(
        match_id=match_id,
        tenant=tenant,
        commitment=commitment,
        server_seed=server_seed,
        script=command.create.script,
    )
    draft = decide_creation(created, envelope.actor, now, labels)
    return make_entry(draft, envelope._replace(command=command), signer, annex)


def decide_creation(
    created: Event.Created, creator: Actor, time: int, labels: Mapping[str, str]
) -> Draft:
    draft = Draft(unplayed(created, creator, time, labels), time)
    check_start_at(draft.match.terms.settings, time)
    draft.add(Event(created=created))
    seat_planned_bots(draft)
    return draft
