"""Everything that players, a platform and time can do. A new feature adds its calls here."""

import asyncio
import math

from hypothesis import strategies as st

from kozyr.features.ratings.folding import rebuild_standings
from kozyr.match.model import TOURNAMENTS
from kozyr.match.times import DAY, SECOND, timestamp
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED, STATUS_PLAYING, STATUS_WAITING
from tests.seams.world import PLAYERS, Ticket
from tests.support.devices import Phone
from tests.support.platform_calls import found
from tests.support.stakes import GOLD
from tests.support.tournaments import ARENA, KNOCKOUT, TERMS

CALLS = []
ANY_STATUS = STATUS_WAITING, STATUS_PLAYING, STATUS_FINISHED, STATUS_ABORTED

players, callers = st.sampled_from(PLAYERS), st.sampled_from([*PLAYERS, "shop"])
pairs = st.lists(players, min_size=2, max_size=2, unique=True)
numbers, pools = st.integers(0, 3), st.sampled_from(["", "gold"])
seldom = st.sampled_from([False, False, False, True])
clocks = st.sampled_from([None, *({"move_time": {"seconds": s}} for s in (30, 1, 3 * 86400))])
stakes = st.sampled_from(
    [GOLD, GOLD | {"signed_play": True}, {"public_labels": {"stake": "1"}}, {"own_ratings": True}]
)
RESERVED = ["create", "join", "leave", "rematch", "erasure", "friends"]
policies = st.fixed_dictionaries(
    {
        "pools": st.fixed_dictionaries({"gold": stakes}) | st.dictionaries(st.just("gold"), stakes),
        "season": st.sampled_from(["", "", "spring"]),
        "private_history": seldom,
        "allow_player_tournaments": st.booleans(),
        "signals": st.sampled_from([*["SIGNALS_TEXT"] * 3, "SIGNALS_EMOTES", "SIGNALS_NONE"]),
        "notify_awaited_after": st.sampled_from([None, {"seconds": 5}]),
    }
)


def call(weight=2, **arguments):
    def register(function):
        CALLS.extend([st.tuples(st.just(function), st.fixed_dictionaries(arguments))] * weight)
        return function

    return register


async def say(world, match_id, player, words):
    fields = {"match_id": match_id, "request_id": str(world.calls), **words}
    if await world.attempt(world.user(player).SendSignal(**fields)):
        await world.user(player).SendSignal(**fields)
        world.said.append((world.clock.now(), match_id, player))


def somebody_in(match, number):
    people = [seat.player_id for seat in match.seats if seat.player_id and not seat.bot] or ["ann"]
    return people[number % len(people)]


@call(
    5,
    creator=callers,
    named=st.lists(players, max_size=2, unique=True),
    extra=st.integers(0, 1),
    clock=clocks,
    private=seldom,
    staked=st.booleans(),
)
async def create(world, creator, named, extra, clock, private, staked):
    seats = [{"player_id": world.id_of(name)} for name in named]
    settings = {"seats": seats, "min_seats": 2, "max_seats": 2 + extra, "invite_only": private}
    if staked and creator == "shop":
        settings["entry_required"] = True
    await world.attempt(world.user(creator).create(clock=clock, **settings))


async def grant(world, player, seconds=300, **place):
    hold, expiry = f"hold-{world.calls}", timestamp(world.clock.now() + seconds * SECOND)
    asked = world.backend.GrantEntry(hold_id=hold, player_id=player, expire_time=expiry, **place)
    if await world.attempt(asked):
        world.holds[hold] = player


@call(5, number=numbers, pair=pairs, seconds=st.sampled_from([20, 300]), joins=st.integers(0, 2))
async def pay_for_a_table(world, number, pair, seconds, joins):
    """One that waits, such as a rematch, or else a new one."""
    table = world.pick(number, STATUS_WAITING)
    if not (table and table.settings.entry_required):
        seats = [{"player_id": world.id_of(name)} for name in pair[:number]]
        table = await world.attempt(world.backend.create(entry_required=True, seats=seats))
    if table:
        reserved = [seat.player_id for seat in table.seats if seat.player_id and not seat.taken]
        coming = [*reserved, *map(world.id_of, pair)][:2]
        for player in coming:
            await grant(world, player, seconds, match_id=table.match_id)
        for player in coming[: joins or 2]:
            await world.join(world.user(player), table, player)
        for player in coming[: joins or 2]:
            await world.reveal(table.match_id, player)


@call(4, number=numbers, who=st.sets(numbers, min_size=1))
async def reveal_seeds(world, number, who):
    if table := world.pick(number, STATUS_WAITING):
        await asyncio.gather(*(world.reveal(table.match_id, somebody_in(table, n)) for n in who))


@call(1, number=numbers, who=numbers)
async def change_device(world, number, who):
    if match := world.pick(number, STATUS_WAITING, STATUS_PLAYING):
        player = somebody_in(match, who)
        device = Phone(f"the new one of {player}").device(match.match_id)
        await world.attempt(world.user(player).ChangeDevice(match_id=match.match_id, device=device))


@call(number=numbers, by_player=st.booleans())
async def cancel_an_entry_while_its_player_joins(world, number, by_player):
    if world.holds:
        hold, player = list(world.holds.items())[-1 - number % len(world.holds)]
        caller = world.user(player) if by_player else world.backend
        calls = [world.attempt(caller.CancelEntry(hold_id=hold))]
        if table := world.pick(0, STATUS_WAITING):
            calls.append(world.join(world.user(player), table, player))
        await asyncio.gather(*calls)


@call(5, number=numbers, player=players, through_platform=seldom)
async def join(world, number, player, through_platform):
    if table := world.pick(number, STATUS_WAITING):
        caller = world.backend if through_platform else world.user(player)
        await world.join(caller, table, world.id_of(player))


@call(number=numbers)
async def everybody_joins_at_once(world, number):
    if table := world.pick(number, STATUS_WAITING):
        await asyncio.gather(*(world.join(world.user(p), table, world.id_of(p)) for p in PLAYERS))


@call(
    number=numbers,
    who=numbers,
    name=st.sampled_from(["LeaveMatch", "StartMatch", "AddBot", "AbortMatch", "RemovePlayer"]),
)
async def change_a_table(world, number, who, name):
    if table := world.pick(number, STATUS_WAITING):
        player, host = somebody_in(table, who), table.new_host_id or table.settings.host_id
        caller = world.user(player if name == "LeaveMatch" else host or "shop")
        fields = {"player_id": player} if name == "RemovePlayer" else {}
        await world.attempt(getattr(caller, name)(match_id=table.match_id, **fields))


@call(6, pair=pairs, by_platform=st.booleans(), moves=st.sampled_from([0, 12]), clock=clocks)
async def play_a_whole_match(world, pair, by_platform, moves, clock):
    if match := await world.attempt(
        world.user("shop" if by_platform else pair[0]).create(clock=clock)
    ):
        for player in pair:
            await world.attempt(world.user(player).JoinMatch(match_id=match.match_id))
        world.matches[match.match_id] = (await world.shop.GetMatch(match_id=match.match_id)).match
        await world.play(match.match_id, moves)
        await world.attempt(world.user(pair[1]).Play(match_id=match.match_id, move={"resign": {}}))
        await say(world, match.match_id, world.id_of(pair[0]), {"emote": 2})


@call(
    4,
    number=numbers,
    who=numbers,
    how=st.sampled_from(["play", "resign", "reclaim", "eject", "abort"]),
)
async def act_in_a_match(world, number, who, how):
    if match := world.pick(number, STATUS_PLAYING):
        player, place = somebody_in(match, who), {"match_id": match.match_id}
        acts = {
            "play": lambda: world.play(match.match_id, 4),
            "resign": lambda: world.user(player).Play(move={"resign": {}}, **place),
            "reclaim": lambda: world.user(player).ReclaimSeat(**place),
            "eject": lambda: world.shop.EjectPlayer(player_id=player, reason="Rude", **place),
            "abort": lambda: world.shop.AbortMatch(reason="Closing", **place),
        }
        await world.attempt(acts[how]())


@call(
    4, number=numbers, who=numbers, by=st.sampled_from(["player", "platform", "platform for them"])
)
async def rematch(world, number, who, by):
    if old := world.pick(number, STATUS_FINISHED):
        player = somebody_in(old, who)
        caller = world.user(player if by == "player" else "shop")
        fields = {"match_id": old.match_id, "player_id": "" if by == "platform" else player}
        await world.attempt(caller.Rematch(**fields))
        await world.attempt(caller.GetRematch(**fields))


@call(3, number=st.integers(0, 9))
async def void(world, number):
    if match := world.pick(number, STATUS_FINISHED):
        await world.attempt(world.shop.VoidMatch(match_id=match.match_id, reason="Cheating"))


@call(6, player=players, pool=pools, through_platform=seldom, bots=seldom)
async def queue(world, player, pool, through_platform, bots):
    player, caller = world.id_of(player), world.shop if through_platform else world.user(player)
    wait = {"seconds": 20} if bots else None
    if pool:
        await grant(world, player, pool=pool)
    wish = {"rules": {"durak": {}}, "pool": pool, "bots_after": wait, "can_sign": True}
    stream = caller.QuickMatch(player_id=player, **wish)
    if await world.attempt(stream.read()):
        waiting = asyncio.create_task(world.attempt(found(stream)))
        terms = world.policy.get("pools", {}).get(pool)
        world.tickets.append(Ticket(player, pool, terms, not through_platform, waiting))
        await asyncio.wait([waiting], timeout=0.1)


@call(1, player=players)
async def leave_the_queue(world, player):
    await world.attempt(world.user(player).CancelQuickMatch())


@call(4, form=st.sampled_from([ARENA, KNOCKOUT]), by=seldom, staked=seldom, count=st.integers(2, 4))
async def hold_a_tournament(world, form, by, staked, count):
    terms = TERMS | form | {"start_time": {}, "entry_required": staked, "signed_play": False}
    if made := await world.attempt(
        world.user("ann" if by else "shop").CreateTournament(terms=terms)
    ):
        world.tournaments.append(made.tournament)
        for player in PLAYERS[:count]:
            await act_in_a_tournament(world, 0, player, "JoinTournament")
        await world.pass_time(61 * SECOND)


@call(
    3,
    number=numbers,
    player=players,
    name=st.sampled_from(
        ["JoinTournament", "LeaveTournament", "CancelTournament", "GetTournament"]
    ),
)
async def act_in_a_tournament(world, number, player, name):
    if world.tournaments:
        tournament = world.tournaments[-1 - number % len(world.tournaments)]
        place = {"tournament_id": tournament.tournament_id}
        if name == "JoinTournament" and tournament.terms.entry_required:
            await grant(world, world.id_of(player), **place)
        caller = world.shop if name == "CancelTournament" and number else world.user(player)
        await world.attempt(getattr(caller, name)(**place))


@call(5, moves=st.sampled_from([0, 12]), loser=numbers)
async def play_a_tournament_s_tables(world, moves, loser):
    for table in list(world.matches.values()):
        if table.status == STATUS_WAITING and table.creator.subject == TOURNAMENTS.subject:
            for seat in table.seats:
                await world.join(world.user(seat.player_id), table, seat.player_id)
            await world.play(table.match_id, moves)
            player = world.user(somebody_in(table, loser))
            await world.attempt(player.Play(match_id=table.match_id, move={"resign": {}}))
    await world.pass_time(2 * SECOND)


@call(4, pair=pairs, how=st.sampled_from(["ask", "both ask", "both ask", "remove", "hide", "set"]))
async def make_friends(world, pair, how):
    one, other = map(world.id_of, pair)
    calls = {
        "ask": lambda: [world.user(one).AddFriend(friend_id=other)],
        "both ask": lambda: [
            world.user(a).AddFriend(friend_id=b) for a, b in ((one, other), (other, one))
        ],
        "remove": lambda: [world.user(one).RemoveFriend(friend_id=other)],
        "hide": lambda: [world.user(one).SetPresenceHidden(hidden=True)],
        "set": lambda: [world.backend.SetFriends(player_id=one, friend_ids=[other])],
    }
    await asyncio.gather(*map(world.attempt, calls[how]()))


@call(pair=pairs)
async def block(world, pair):
    blocker, blocked = map(world.id_of, pair)
    if await world.attempt(world.user(blocker).BlockPlayer(blocked_player_id=blocked)):
        world.blocks[blocker, blocked] = not world.policy.get("reserve_leave")


@call(3, number=numbers)
async def unblock(world, number):
    if world.blocks:
        blocker, blocked = pair = list(world.blocks)[number % len(world.blocks)]
        await world.shop.UnblockPlayer(player_id=blocker, blocked_player_id=blocked)
        del world.blocks[pair]


@call(1, player=players, eject=st.booleans(), timed=st.booleans())
async def suspend(world, player, eject, timed):
    player, until = world.id_of(player), world.clock.now() + 20 * SECOND
    end_time = timestamp(until) if timed else None
    await world.shop.SuspendPlayer(player_id=player, reason="Spam", eject=eject, end_time=end_time)
    world.suspended_until[player] = until if timed else math.inf


@call(3)
async def reinstate_everybody(world):
    while world.suspended_until:
        await world.shop.ReinstatePlayer(player_id=world.suspended_until.popitem()[0])


@call(player=players, then_rename=st.booleans())
async def erase(world, player, then_rename):
    if await world.attempt(world.user(player).ErasePlayer()):
        world.erased[world.id_of(player)] = world.clock.now()
        world.clock.advance(10)  # or the next match would count as one from before
        world.blocks = {
            pair: each for pair, each in world.blocks.items() if pair[0] != world.id_of(player)
        }
        if player == "guest":
            world.guest = (await world.members[0].users.nobody().SignInAsGuest()).credentials
    if then_rename:
        await world.attempt(world.user(player).SetDisplayName(display_name="New name"))


@call(1)
async def move_to_a_new_phone(world):
    old, code = world.user("guest"), await world.user("guest").CreateRecoveryCode()
    moved = await world.members[1].users.nobody().RecoverGuest(recovery_code=code.recovery_code)
    world.guest = moved.credentials
    assert await world.attempt(old.CreateRecoveryCode()) is None


@call(5, number=numbers, who=numbers, text=st.booleans())
async def chat(world, number, who, text):
    if match := world.pick(number, *ANY_STATUS):
        await say(
            world, match.match_id, somebody_in(match, who), {"text": "Hi"} if text else {"emote": 1}
        )


@call(3, number=numbers, reporter=players)
async def report(world, number, reporter):
    if world.said:
        _, match_id, accused = world.said[-1 - number % len(world.said)]
        reporter = (
            reporter if world.id_of(reporter) != accused else PLAYERS[PLAYERS.index(reporter) - 1]
        )
        asked = world.user(reporter).ReportPlayer(reported_player_id=accused, match_id=match_id)
        if made := await world.attempt(asked):
            kept = world.reports[made.report_id] = await world.shop.GetReport(
                report_id=made.report_id
            )
            since = world.clock.now() - DAY
            said = [
                each for each in world.said if each[1:] == (match_id, accused) and each[0] > since
            ]
            recent = [s for s in kept.signals if s.time.ToMilliseconds() > since]
            assert sum(signal.player_id == accused for signal in recent) == len(said)


@call(3, policy=policies, reserved=st.sampled_from([None] * 5 + RESERVED))
async def set_policy(world, policy, reserved):
    world.policy = policy | ({f"reserve_{reserved}": True} if reserved else {})
    await world.shop.SetTenantPolicy(policy=world.policy)
    if reserved != "leave":
        world.blocks = dict.fromkeys(world.blocks, True)


@call(3, seconds=st.sampled_from([1, 25, 40, 400, 4000, 2 * 86400]))
async def pass_time(world, seconds):
    await world.pass_time(seconds * SECOND)


@call(player=players, number=numbers)
async def read_everything(world, player, number):
    user = world.user(player)
    lists = [user.ListMatches(), user.ListOpenTables(), user.ListWaitingMatches()]
    lists += [
        user.ListLeaderboard(game="durak"),
        user.ListBlockedPlayers(),
        user.ListGrantedEntries(),
        user.ListTournaments(),
        user.ListLeaderboard(game="durak", friends_of_player_id=world.id_of(player)),
        world.shop.ListReports(),
    ]
    await asyncio.gather(*lists, (inbox := user.WatchInbox()).read())
    inbox.cancel()
    if match := world.pick(number, *ANY_STATUS):
        watch = user.Watch(match_id=match.match_id, signals=True, signals_after_end=True)
        await world.attempt(watch.read())
        watch.cancel()
        await world.attempt(user.export(match.match_id))
        await world.attempt(world.shop.ListIncidents(match_id=match.match_id))
    assert b"".join([part.chunk async for part in user.ExportPlayer()])


@call(3, number=numbers, hold=st.booleans())
async def archive(world, number, hold):
    """An export is the same afterwards, from nodes that no longer have the match in memory."""
    if match := world.pick(number, STATUS_FINISHED, STATUS_ABORTED):
        await world.shop.SetRetentionHold(match_id=match.match_id, hold=hold)
        before = await world.auditor.export(match.match_id)
        await world.keeper.run()
        assert not world.keeper.complaints
        world.keeper.forget_matches()
        assert await world.auditor.export(match.match_id) == before


@call(1)
async def rebuild(world):
    await rebuild_standings(world.members[0].node.matches.store.database)
