"""The API, call by call, with request ids and retries. The proto files describe each.

Each `list_` call with pages has an `all_` twin, which gives the items of every page.
"""

from kozyr.client.calls import Call, Items, Mode, Service, as_signer, pages_of
from kozyr.client.streams import (
    analysis_progress,
    chunks,
    feed_events,
    inbox_news,
    match_found,
    review_progress,
    tournament_news,
)
from kozyr.v1 import audit_service_pb2 as audit
from kozyr.v1 import feed_service_pb2 as feed
from kozyr.v1 import friend_service_pb2 as friend
from kozyr.v1 import lobby_service_pb2 as lobby
from kozyr.v1 import match_service_pb2 as match
from kozyr.v1 import player_service_pb2 as player
from kozyr.v1 import tournament_service_pb2 as tournament
from kozyr.v1.incident_pb2 import Incident
from kozyr.v1.log_pb2 import Entry
from kozyr.v1.match_pb2 import Match
from kozyr.v1.tournament_pb2 import Entrant, Tournament


class Matches(Service[Mode]):
    """Watch and Session are behind a table's `watch`."""

    create_match = Call(match.CreateMatchRequest, match.CreateMatchResponse)
    join_match = Call(match.JoinMatchRequest, match.JoinMatchResponse)
    reveal_seed = Call(match.RevealSeedRequest, match.RevealSeedResponse)
    change_device = Call(match.ChangeDeviceRequest, match.ChangeDeviceResponse)
    leave_match = Call(match.LeaveMatchRequest, match.LeaveMatchResponse)
    add_bot = Call(match.AddBotRequest, match.AddBotResponse)
    remove_player = Call(match.RemovePlayerRequest, match.RemovePlayerResponse)
    start_match = Call(match.StartMatchRequest, match.StartMatchResponse)
    abort_match = Call(match.AbortMatchRequest, match.AbortMatchResponse)
    void_match = Call(match.VoidMatchRequest, match.VoidMatchResponse)
    eject_player = Call(match.EjectPlayerRequest, match.EjectPlayerResponse)
    reclaim_seat = Call(match.ReclaimSeatRequest, match.ReclaimSeatResponse)
    send_signal = Call(match.SendSignalRequest, match.SendSignalResponse)
    get_match = Call(match.GetMatchRequest, match.GetMatchResponse)
    list_matches = Call(match.ListMatchesRequest, match.ListMatchesResponse)
    all_matches = Items(match.ListMatchesRequest, pages_of(Match))
    play = Call(match.PlayRequest, match.PlayResponse)
    get_hint = Call(match.GetHintRequest, match.GetHintResponse)


class Audit(Service[Mode]):
    """ExportMatch is behind a table's `export`."""

    list_entries = Call(audit.ListEntriesRequest, audit.ListEntriesResponse)
    all_entries = Items(audit.ListEntriesRequest, pages_of(Entry))
    get_receipt = Call(audit.GetReceiptRequest, audit.GetReceiptResponse)
    list_signing_keys = Call(audit.ListSigningKeysRequest, audit.ListSigningKeysResponse)
    list_incidents = Call(audit.ListIncidentsRequest, audit.ListIncidentsResponse)
    all_incidents = Items(audit.ListIncidentsRequest, pages_of(Incident))
    analyze_matches = Items(audit.AnalyzeMatchesRequest, analysis_progress)
    review_match = Items(audit.ReviewMatchRequest, review_progress)
    list_match_logs = Call(audit.ListMatchLogsRequest, audit.ListMatchLogsResponse)
    set_retention_hold = Call(audit.SetRetentionHoldRequest, audit.SetRetentionHoldResponse)
    list_retention_holds = Call(audit.ListRetentionHoldsRequest, audit.ListRetentionHoldsResponse)


class Players(Service[Mode]):
    """Signing in is the client's own `sign_in_as_guest` and `recover_guest`."""

    create_recovery_code = Call(player.CreateRecoveryCodeRequest, player.CreateRecoveryCodeResponse)
    get_player = Call(player.GetPlayerRequest, player.GetPlayerResponse)
    get_display_names = Call(player.GetDisplayNamesRequest, player.GetDisplayNamesResponse)
    find_players = Call(player.FindPlayersRequest, player.FindPlayersResponse)
    all_found_players = Items(player.FindPlayersRequest, pages_of(player.Player))
    set_display_name = Call(player.SetDisplayNameRequest, player.SetDisplayNameResponse)
    erase_player = Call(player.ErasePlayerRequest, player.ErasePlayerResponse)
    export_player = Items(player.ExportPlayerRequest, chunks)
    suspend_player = Call(player.SuspendPlayerRequest, player.SuspendPlayerResponse)
    reinstate_player = Call(player.ReinstatePlayerRequest, player.ReinstatePlayerResponse)
    list_history = Call(player.ListHistoryRequest, player.ListHistoryResponse)
    all_history = Items(player.ListHistoryRequest, pages_of(player.PlayedMatch))
    list_leaderboard = Call(player.ListLeaderboardRequest, player.ListLeaderboardResponse)
    all_leaderboard = Items(player.ListLeaderboardRequest, pages_of(player.LeaderboardEntry))
    block_player = Call(player.BlockPlayerRequest, player.BlockPlayerResponse)
    unblock_player = Call(player.UnblockPlayerRequest, player.UnblockPlayerResponse)
    list_blocked_players = Call(player.ListBlockedPlayersRequest, player.ListBlockedPlayersResponse)
    report_player = Call(player.ReportPlayerRequest, player.ReportPlayerResponse)
    get_report = Call(player.GetReportRequest, player.GetReportResponse)
    list_reports = Call(player.ListReportsRequest, player.ListReportsResponse)
    all_reports = Items(player.ListReportsRequest, pages_of(player.Report))


class Lobby(Service[Mode]):
    """It only keeps seats: the client's `join` takes them."""

    quick_match = Call(lobby.QuickMatchRequest, Match, match_found)
    cancel_quick_match = Call(lobby.CancelQuickMatchRequest, lobby.CancelQuickMatchResponse)
    watch_inbox = Items(lobby.WatchInboxRequest, inbox_news)
    rematch = Call(lobby.RematchRequest, lobby.RematchResponse)
    get_rematch = Call(lobby.GetRematchRequest, lobby.GetRematchResponse)
    list_open_tables = Call(lobby.ListOpenTablesRequest, lobby.ListOpenTablesResponse)
    all_open_tables = Items(lobby.ListOpenTablesRequest, pages_of(Match))
    list_waiting_matches = Call(lobby.ListWaitingMatchesRequest, lobby.ListWaitingMatchesResponse)
    all_waiting_matches = Items(lobby.ListWaitingMatchesRequest, pages_of(Match))
    get_tenant_policy = Call(lobby.GetTenantPolicyRequest, lobby.GetTenantPolicyResponse)
    set_tenant_policy = Call(lobby.SetTenantPolicyRequest, lobby.SetTenantPolicyResponse)
    grant_entry = Call(lobby.GrantEntryRequest, lobby.GrantEntryResponse)
    cancel_entry = Call(lobby.CancelEntryRequest, lobby.CancelEntryResponse)
    list_granted_entries = Call(lobby.ListGrantedEntriesRequest, lobby.ListGrantedEntriesResponse)


class Feed(Service[Mode]):
    subscribe = Items(feed.SubscribeRequest, feed_events)
    create_webhook = Call(feed.CreateWebhookRequest, feed.CreateWebhookResponse)
    list_webhooks = Call(feed.ListWebhooksRequest, feed.ListWebhooksResponse)
    redeliver_webhook = Call(feed.RedeliverWebhookRequest, feed.RedeliverWebhookResponse)
    delete_webhook = Call(feed.DeleteWebhookRequest, feed.DeleteWebhookResponse)


class Tournaments(Service[Mode]):
    """It only keeps seats: the client's `join` takes each one that the inbox tells of."""

    create_tournament = Call(
        tournament.CreateTournamentRequest, tournament.CreateTournamentResponse
    )
    cancel_tournament = Call(
        tournament.CancelTournamentRequest, tournament.CancelTournamentResponse
    )
    join_tournament = Call(
        tournament.JoinTournamentRequest, tournament.JoinTournamentResponse, as_signer
    )
    leave_tournament = Call(tournament.LeaveTournamentRequest, tournament.LeaveTournamentResponse)
    get_tournament = Call(tournament.GetTournamentRequest, tournament.GetTournamentResponse)
    all_standings = Items(tournament.GetTournamentRequest, pages_of(Entrant))
    list_tournaments = Call(tournament.ListTournamentsRequest, tournament.ListTournamentsResponse)
    all_tournaments = Items(tournament.ListTournamentsRequest, pages_of(Tournament))
    watch_tournament = Items(tournament.WatchTournamentRequest, tournament_news)


class Friends(Service[Mode]):
    add_friend = Call(friend.AddFriendRequest, friend.AddFriendResponse)
    remove_friend = Call(friend.RemoveFriendRequest, friend.RemoveFriendResponse)
    list_friends = Call(friend.ListFriendsRequest, friend.ListFriendsResponse)
    set_presence_hidden = Call(friend.SetPresenceHiddenRequest, friend.SetPresenceHiddenResponse)
    set_friends = Call(friend.SetFriendsRequest, friend.SetFriendsResponse)
