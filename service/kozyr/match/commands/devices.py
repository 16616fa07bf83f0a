"""The device that holds a seat in a match with signed play."""

from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal
from kozyr.fair.devices import KEY_SIZE, device_key
from kozyr.match.commands.playing import require_not_gone, require_seat
from kozyr.match.commands.signatures import not_signed_play
from kozyr.match.fields import invalid
from kozyr.match.fold import Draft
from kozyr.v1.fairness_pb2 import Device
from kozyr.v1.match_pb2 import Event

MOST_CHANGES = 100  # for one seat


def check_device(device: Device) -> None:
    try:
        device_key(device.public_key)
    except ValueError:
        problem = f"must be an uncompressed point of P-256, in {KEY_SIZE} bytes"
        raise invalid("device.public_key", problem) from None
    if len(device.seed_hash) != 32:
        raise invalid("device.seed_hash", f"must be 32 bytes, not {len(device.seed_hash)}")


def change_device(draft: Draft, player: str, device: Device) -> None:
    """It is not signed, because the old device may be lost. The log shows it instead."""
    match = draft.before
    if not match.terms.signed_play:
        raise not_signed_play("device")
    check_device(device)
    if match.over:
        raise match_over()
    seat = require_seat(match, player)
    require_not_gone(match, seat)
    if match.seeds_due_from:
        sentence = "The seats are locked, so the device cannot change until the cards are dealt"
        raise Refusal(Reason.MATCH_NOT_STARTED, sentence)
    if match.chairs[seat].device_changes >= MOST_CHANGES:
        sentence = "The seat's device has changed {limit} times, which is the limit"
        raise Refusal(Reason.LIMIT_REACHED, sentence, limit=MOST_CHANGES)
    named = Device(public_key=device.public_key) if match.locked_in else device
    draft.add(Event(device_changed=Event.DeviceChanged(seat=seat, device=named)))
