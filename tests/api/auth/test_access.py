"""Every RPC, tried by everybody who should get nothing from it (P8).

Ann's matches are private, and every request is one that succeeds for its rightful caller.
"""

import asyncio
import pkgutil
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import grpc
import pytest

import kozyr.v1
from kozyr.match.times import timestamp
from kozyr.node.server_settings import PlatformSettings
from kozyr.v1.match_service_pb2 import SessionRequest
from kozyr.v1.player_service_pb2 import Credentials
from tests.support import devices, telegram
from tests.support.calls import details_of, move, position
from tests.support.platform_calls import beat, feed_of, seated
from tests.support.tournaments import ARENA, TERMS

RPCS = {
    rpc.name: rpc
    for module in pkgutil.iter_modules(kozyr.v1.__path__)
    if module.name.endswith("_pb2")
    for service in import_module(f"kozyr.v1.{module.name}").DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
}

# An answer is a refusal's reason, or one of these.
BLIND = "it works, and shows nothing of Ann's"
SEES = "it works, and shows something of Ann's"

ROLE, SEAT, HOST = "WRONG_ROLE", "NOT_YOUR_SEAT", "NOT_HOST"
PRIVATE, MISSING, NO_CUP = "MATCH_PRIVATE", "MATCH_NOT_FOUND", "TOURNAMENT_NOT_FOUND"


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def node_settings(tmp_path):
    token_file = telegram.token_file(tmp_path)
    return {"platform": PlatformSettings(webhook_hosts="127.0.0.1", telegram_token_file=token_file)}


class Rule(NamedTuple):
    rightful: str
    request: str  # one of the scene's
    auditor: str
    other_player: str
    other_tenant: str  # the same caller as the rightful one, in another tenant
    no_token: str = "TOKEN_MISSING"


RULES = {
    "CreateMatch": Rule("ann", "hosted by ann", ROLE, ROLE, BLIND),
    "JoinMatch": Rule("ann", "ann at her own table", ROLE, SEAT, MISSING),
    "RevealSeed": Rule("ann", "her seed", ROLE, SEAT, MISSING),
    "ChangeDevice": Rule("ann", "her new phone", ROLE, SEAT, MISSING),
    "LeaveMatch": Rule("ann", "ann waiting", ROLE, SEAT, MISSING),
    "AddBot": Rule("ann", "waiting", HOST, HOST, MISSING),
    "RemovePlayer": Rule("ann", "boris waiting", HOST, HOST, MISSING),
    "StartMatch": Rule("ann", "waiting", HOST, HOST, MISSING),
    "AbortMatch": Rule("ann", "her own table", HOST, HOST, MISSING),
    "VoidMatch": Rule("shop", "void", ROLE, ROLE, MISSING),
    "EjectPlayer": Rule("shop", "eject", ROLE, ROLE, MISSING),
    "ReclaimSeat": Rule("ann", "ann replaced by a bot", ROLE, SEAT, MISSING),
    "SendSignal": Rule("ann", "signal", ROLE, SEAT, MISSING),
    "GetMatch": Rule("ann", "ann playing", ROLE, SEAT, MISSING),
    "ListMatches": Rule("ann", "nothing", SEES, BLIND, BLIND),
    "Play": Rule("ann", "ann's move", ROLE, SEAT, MISSING),
    "GetHint": Rule("ann", "ann playing", ROLE, SEAT, MISSING),
    "Watch": Rule("ann", "playing", PRIVATE, PRIVATE, MISSING),
    "Session": Rule("ann", "session", ROLE, SEAT, MISSING),
    "ExportMatch": Rule("ann", "over", SEES, PRIVATE, MISSING),
    "ListEntries": Rule("ann", "over", SEES, PRIVATE, MISSING),
    "GetReceipt": Rule("ann", "playing", PRIVATE, PRIVATE, MISSING),
    "ListSigningKeys": Rule("ann", "nothing", BLIND, BLIND, BLIND),
    "ListIncidents": Rule("shop", "playing", PRIVATE, ROLE, MISSING),
    "AnalyzeMatches": Rule("shop", "luck", BLIND, ROLE, BLIND),
    "ReviewMatch": Rule("ann", "over", BLIND, PRIVATE, MISSING),
    "SignInAsGuest": Rule("ann", "nothing", BLIND, BLIND, BLIND, BLIND),
    "SignInWithTelegram": Rule("ann", "launch", BLIND, BLIND, BLIND, BLIND),
    "FindPlayers": Rule("shop", "her name", SEES, ROLE, BLIND),
    "RefreshToken": Rule("guest", "refresh", BLIND, BLIND, BLIND, BLIND),
    "RecoverGuest": Rule("guest", "recover", BLIND, BLIND, BLIND, BLIND),
    "CreateRecoveryCode": Rule("guest", "nothing", ROLE, "NOT_A_GUEST", "NOT_A_GUEST"),
    "GetPlayer": Rule("ann", "ann", SEES, SEES, BLIND),
    "GetDisplayNames": Rule("ann", "names", SEES, SEES, BLIND),
    "SetDisplayName": Rule("ann", "rename", ROLE, SEAT, BLIND),
    "ErasePlayer": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "SuspendPlayer": Rule("shop", "suspend", ROLE, ROLE, BLIND),
    "ReinstatePlayer": Rule("shop", "cheat", ROLE, ROLE, BLIND),
    "ListHistory": Rule("ann", "ann", SEES, SEAT, BLIND),
    "ListLeaderboard": Rule("ann", "game", SEES, SEES, BLIND),
    "BlockPlayer": Rule("ann", "block", ROLE, SEAT, BLIND),
    "UnblockPlayer": Rule("ann", "block", ROLE, SEAT, BLIND),
    "ListBlockedPlayers": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "ReportPlayer": Rule("ann", "report", ROLE, SEAT, BLIND),
    "GetReport": Rule("shop", "her report", SEES, ROLE, "REPORT_NOT_FOUND"),
    "ListReports": Rule("shop", "nothing", SEES, ROLE, BLIND),
    "CancelQuickMatch": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "WatchInbox": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "ListOpenTables": Rule("ann", "game", SEES, SEES, BLIND),
    "QuickMatch": Rule("ann", "quick", ROLE, SEAT, BLIND),
    "Rematch": Rule("ann", "over", ROLE, "NOT_SEATED", MISSING),
    "GetRematch": Rule("ann", "over", ROLE, "NOT_SEATED", MISSING),
    "ListWaitingMatches": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "GetTenantPolicy": Rule("ann", "nothing", SEES, SEES, BLIND),
    "SetTenantPolicy": Rule("shop", "nothing", ROLE, ROLE, BLIND),
    "GrantEntry": Rule("shop", "grant", ROLE, ROLE, MISSING),
    "CancelEntry": Rule("ann", "her hold", ROLE, "ENTRY_NOT_FOUND", "ENTRY_NOT_FOUND"),
    "ListGrantedEntries": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "ListMatchLogs": Rule("inspector", "logs", SEES, ROLE, BLIND),
    "SetRetentionHold": Rule("shop", "keep", ROLE, ROLE, MISSING),
    "ListRetentionHolds": Rule("shop", "nothing", SEES, ROLE, BLIND),
    "ExportPlayer": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "CreateTournament": Rule("shop", "cup", ROLE, "RESERVED_TO_PLATFORM", BLIND),
    "CancelTournament": Rule("shop", "the cup", HOST, HOST, NO_CUP),
    "JoinTournament": Rule("ann", "ann in the cup", ROLE, SEAT, NO_CUP),
    "LeaveTournament": Rule("ann", "ann in the cup", ROLE, SEAT, NO_CUP),
    "GetTournament": Rule("ann", "the cup", SEES, SEES, NO_CUP),
    "WatchTournament": Rule("ann", "the cup", SEES, SEES, NO_CUP),
    "ListTournaments": Rule("ann", "ann", SEES, SEAT, BLIND),
    "AddFriend": Rule("ann", "a friend", ROLE, SEAT, BLIND),
    "RemoveFriend": Rule("ann", "her friend", ROLE, SEAT, BLIND),
    "ListFriends": Rule("ann", "ann", ROLE, SEAT, BLIND),
    "SetPresenceHidden": Rule("ann", "hide", ROLE, SEAT, BLIND),
    "SetFriends": Rule("shop", "ann", ROLE, ROLE, BLIND),
    "Subscribe": Rule("shop", "to the end", ROLE, ROLE, BLIND),
    "CreateWebhook": Rule("shop", "url", ROLE, ROLE, BLIND),
    "ListWebhooks": Rule("shop", "nothing", ROLE, ROLE, BLIND),
    "RedeliverWebhook": Rule("shop", "redeliver", ROLE, ROLE, "WEBHOOK_NOT_FOUND"),
    "DeleteWebhook": Rule("shop", "webhook", ROLE, ROLE, BLIND),
}
# These rightful calls are made last, in this order, since they would spoil others.
LAST = [
    "CancelTournament",
    "CreateRecoveryCode",
    "Play",
    "Session",
    "RemovePlayer",
    "LeaveMatch",
    "StartMatch",
    "EjectPlayer",
    "ErasePlayer",
    "SuspendPlayer",
]


class Scene(NamedTuple):
    requests: dict[str, dict]
    secrets: list[str]
    guest: Credentials


async def set_scene(users, url, clock):
    ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")
    seats = [{"player_id": "ann"}, {"player_id": "boris"}]
    private = {"invite_only": True, "seats": seats}
    over = await beat(ann, boris, shop, **private)
    script = [position("7C 7D 9H", "8C 6D AH")]
    timed = {"move_time": {"seconds": 60}, "on_timeout": "ON_TIMEOUT_BOT", "timeouts_before_bot": 1}
    with_bot = await seated(shop, ann, boris, script=script, clock=timed, **private)
    clock.advance(60_000)
    await anext(ann.updates(with_bot, after_version=3))
    await ann.BlockPlayer(blocked_player_id="her-enemy")
    report = (await ann.ReportPlayer(reported_player_id="her-enemy")).report_id
    playing = await seated(shop, ann, boris, script=script, hints=True, **private)
    waiting = await ann.create(invite_only=True, min_seats=2, max_seats=6, seats=seats)
    for player in (ann, boris, users("vera")):
        await player.JoinMatch(match_id=waiting.match_id, invite_code=waiting.invite_code)
    waiting, own = waiting.match_id, (await ann.create(**private)).match_id
    visited = (await shop.create(**private)).match_id
    await ann.JoinMatch(match_id=visited)
    locked, unlocked = [(await shop.create(signed_play=True, **private)).match_id for _ in "ab"]
    for player, match_id in ((ann, unlocked), (ann, locked), (boris, locked)):
        await devices.join(player, match_id)
    seed = devices.Phone("ann").reveal(locked, await ann.look(locked), 0)
    device = devices.Phone("new").device(unlocked)
    public = (await ann.create()).match_id
    await ann.SetDisplayName(display_name="Anna K.")
    await shop.SuspendPlayer(player_id="cheat", reason="Collusion")
    await shop.SetTenantPolicy(policy={"notify_awaited_after": {"seconds": 54321}})
    staked = (await shop.create(entry_required=True, **private)).match_id
    grant = {"match_id": staked, "expire_time": timestamp(clock.now() + 300_000)}
    await shop.GrantEntry(hold_id="her-hold", player_id="ann", **grant)
    await shop.SetRetentionHold(match_id=over, hold=True)
    terms = TERMS | ARENA | {"start_time": timestamp(clock.now() + 3_600_000)}
    cup = (await shop.CreateTournament(terms=terms)).tournament.tournament_id
    await ann.JoinTournament(tournament_id=cup)
    await ann.AddFriend(friend_id="her-friend")
    webhook = (await shop.CreateWebhook(url=url)).webhook.webhook_id
    guest = (await users.nobody().SignInAsGuest()).credentials
    code = (await users.nobody(guest.access_token).CreateRecoveryCode()).recovery_code
    as_ann = {"player_id": "ann"}
    play = {"match_id": playing, "move": move("attack 7C"), "request_id": "once", **as_ann}
    requests = {
        "nothing": {},
        "ann": as_ann,
        "cheat": {"player_id": "cheat"},
        "hosted by ann": {"settings": {"rules": {"durak": {}}, "host_id": "ann"}},
        "ann at her own table": {"match_id": own, **as_ann},
        "her seed": {"match_id": locked, **seed, **as_ann},
        "her new phone": {"match_id": unlocked, "device": device, **as_ann},
        "her own table": {"match_id": own},
        "waiting": {"match_id": waiting},
        "ann waiting": {"match_id": visited, **as_ann},
        "boris waiting": {"match_id": waiting, "player_id": "boris"},
        "playing": {"match_id": playing},
        "ann playing": {"match_id": playing, **as_ann},
        "ann's move": play,
        "session": {"commands": [{"play": play}]},
        "eject": {"match_id": playing, "reason": "Abuse", **as_ann},
        "ann replaced by a bot": {"match_id": with_bot, **as_ann},
        "signal": {"match_id": playing, "emote": "EMOTE_HELLO", **as_ann},
        "block": {"blocked_player_id": "a-bore", **as_ann},
        "report": {"reported_player_id": "a-bore", **as_ann},
        "her report": {"report_id": report},
        "over": {"match_id": over},
        "void": {"match_id": over, "reason": "Collusion"},
        "refresh": {"refresh_token": guest.refresh_token},
        "recover": {"recovery_code": code},
        "launch": {"init_data": telegram.launch()},
        "her name": {"name": "anna"},
        "names": {"player_ids": ["ann"]},
        "rename": {"display_name": "Mallory", **as_ann},
        "suspend": {"reason": "Collusion", **as_ann},
        "game": {"game": "durak"},
        "quick": {"rules": {"durak": {}}, **as_ann},
        "luck": {"topic": "TOPIC_LUCK", "player_ids": ["ann"]},
        "grant": {"hold_id": "his-hold", "player_id": "boris", **grant},
        "her hold": {"hold_id": "her-hold"},
        "logs": {"match_ids": [over]},
        "keep": {"match_id": over, "hold": False},
        "cup": {"terms": terms},
        "the cup": {"tournament_id": cup},
        "ann in the cup": {"tournament_id": cup, **as_ann},
        "a friend": {"friend_id": "boris", **as_ann},
        "her friend": {"friend_id": "her-friend", **as_ann},
        "hide": {"hidden": True, **as_ann},
        "to the end": {"stop_at_end": True},
        "url": {"url": url},
        "webhook": {"webhook_id": webhook},
        "redeliver": {"webhook_id": webhook, "after_cursor": "0"},
    }
    hidden = [
        over,
        playing,
        with_bot,
        "her-enemy",
        "her-friend",
        cup,
        "her-hold",
        waiting,
        own,
        webhook,
        "Anna K.",
        "seconds: 54321",
    ]
    return Scene(requests, [*hidden, public], guest)


async def first_answer(user, name, request):
    if RPCS[name].client_streaming:
        call = getattr(user, name)()
        # If the call has already been refused, reading says why.
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            await call.write(SessionRequest(**request))
    else:
        call = getattr(user, name)(**request)
    try:
        return await (call.read() if RPCS[name].server_streaming else call)
    finally:
        call.cancel()


async def outcome(user, name, scene, secrets):
    try:
        answer = await first_answer(user, name, scene.requests[RULES[name].request])
    except grpc.aio.AioRpcError as error:
        return details_of(error)[0].reason
    for reply in getattr(answer, "replies", ()):
        if reply.HasField("refusal"):
            return reply.refusal.reason
    return SEES if any(secret in str(answer) for secret in secrets) else BLIND


async def state_of(shop):
    return (
        await feed_of(shop),
        [
            (await shop.GetMatch(match_id=m.match_id)).match
            for m in (await shop.ListMatches()).matches
        ],
        await shop.GetPlayer(player_id="ann"),
        await shop.GetTenantPolicy(),
        await shop.ListWebhooks(),
        await shop.ListBlockedPlayers(player_id="ann"),
        await shop.ListReports(),
        await shop.ListGrantedEntries(player_id="ann"),
        await shop.ListRetentionHolds(),
        await shop.ListTournaments(player_id="ann"),
        await shop.ListFriends(player_id="ann"),
    )


def test_every_rpc_has_a_rule():
    assert RULES.keys() == RPCS.keys()


async def test_nobody_gets_or_changes_what_is_not_theirs(users, shop, listener, clock):
    scene = await set_scene(users, listener.url, clock)
    before = await state_of(shop)

    def rightful(rule, tenant="default"):
        subject = scene.guest.player_id if rule.rightful == "guest" else rule.rightful
        role = {"shop": "platform", "inspector": "auditor"}.get(subject, "player")
        return users(subject, role, tenant=tenant)

    got, expected = {}, {}
    for name in RPCS:
        rule = RULES[name]
        # Ann's public match is in the list for everybody in her tenant.
        secrets = scene.secrets[:-1] if name == "ListMatches" else scene.secrets
        for who, user in {
            "no_token": users.nobody(),
            "auditor": users("inspector", "auditor"),
            "other_player": users("mallory"),
            "other_tenant": rightful(rule, tenant=f"other-{name}"),
        }.items():
            known = scene.secrets if who == "other_tenant" else secrets
            got[name, who] = await outcome(user, name, scene, known)
            expected[name, who] = getattr(rule, who)
    assert got == expected
    assert await state_of(shop) == before

    recovered = (await users.nobody().RecoverGuest(**scene.requests["recover"])).credentials
    scene.requests["refresh"]["refresh_token"] = recovered.refresh_token
    for name in [name for name in RPCS if name not in LAST] + LAST:
        answer = await outcome(rightful(RULES[name]), name, scene, scene.secrets)
        assert answer in (SEES, BLIND), name
