package kozyr.client;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.Timestamp;
import java.time.Instant;
import java.util.List;
import kozyr.v1.AbortMatchRequest;
import kozyr.v1.CancelEntryRequest;
import kozyr.v1.GetMatchRequest;
import kozyr.v1.GrantEntryRequest;
import kozyr.v1.GrantedEntry;
import kozyr.v1.ListGrantedEntriesRequest;
import kozyr.v1.ListMatchLogsRequest;
import kozyr.v1.ListRetentionHoldsRequest;
import kozyr.v1.Reason;
import kozyr.v1.SetRetentionHoldRequest;
import org.junit.jupiter.api.Test;

class BlockingClientTest {
    private final Server server = Server.getShared();

    @Test
    void aRefusalIsTyped() {
        var options = new ClientOptions();
        options.setTokenSource(TokenSource.blocking(() -> server.token("player", "ann")));
        try (var client = new BlockingClient(server.getAddress(), options)) {
            var request = GetMatchRequest.newBuilder().setMatchId("0".repeat(32)).build();
            var refusal = assertThrows(KozyrException.class, () -> client.matches.getMatch.blocking(request));
            assertEquals(Reason.REASON_MATCH_NOT_FOUND, refusal.getReason());
        }
    }

    @Test
    void anEntryForATableIsGrantedAndCancelled() throws InterruptedException {
        var options = new ClientOptions();
        options.setToken(server.token("backend", "shop", "--tenant", "java"));
        try (var shop = new BlockingClient(server.getAddress(), options)) {
            var match = shop.create(PlayingKt.getDURAK().toBuilder().setEntryRequired(true).build());
            var expiry = Timestamp.newBuilder().setSeconds(Instant.now().getEpochSecond() + 3600);
            var grant = GrantEntryRequest.newBuilder()
                .setHoldId("hold").setPlayerId("ann").setMatchId(match.getMatchId()).setExpireTime(expiry);
            var granted = shop.lobby.grantEntry.blocking(grant.build()).getEntry();
            assertEquals(GrantedEntry.State.STATE_OPEN, granted.getState());

            shop.lobby.cancelEntry.blocking(CancelEntryRequest.newBuilder().setHoldId("hold").build());

            var holds = ListGrantedEntriesRequest.newBuilder().addHoldIds("hold").build();
            var listed = shop.lobby.listGrantedEntries.blocking(holds).getEntries(0);
            assertEquals(GrantedEntry.State.STATE_RELEASED, listed.getState());
        }
    }

    @Test
    void aPlayerIsExportedAndTheirMatchIsKept() throws InterruptedException {
        var options = new ClientOptions();
        options.setToken(server.token("backend", "shop", "--tenant", "keeper"));
        try (var shop = new BlockingClient(server.getAddress(), options)) {
            var matchId = shop.create(PlayingKt.getDURAK()).getMatchId();
            shop.join(matchId, "", null, "ann");
            assertTrue(shop.exportPlayer("ann").contains(matchId));

            shop.matches.abortMatch.blocking(AbortMatchRequest.newBuilder().setMatchId(matchId).build());
            var hold = SetRetentionHoldRequest.newBuilder().setMatchId(matchId).setHold(true);
            shop.audit.setRetentionHold.blocking(hold.build());

            var held = shop.audit.listRetentionHolds.blocking(ListRetentionHoldsRequest.getDefaultInstance());
            assertEquals(List.of(matchId), held.getMatchIdsList());
            var logs = ListMatchLogsRequest.newBuilder().addMatchIds(matchId).build();
            assertEquals(matchId, shop.audit.listMatchLogs.blocking(logs).getLogs(0).getMatchId());
        }
    }

    @Test
    void aSignedMatchIsResignedAndChecked() throws InterruptedException {
        try (var client = new BlockingClient(server.getAddress())) {
            client.signInAsGuest("Ann");
            var match = client.create(PlayingKt.getAGAINST_BOT().toBuilder().setSignedPlay(true).build());
            var table = client.join(match.getMatchId());
            assertThrows(KozyrException.class, table::checkOwnSeat);
            table.play(PlayingKt.getRESIGNATION(), table.look().getVersion());
            table.checkOwnSeat();
        }
    }

    @Test
    void anInterruptEndsAWatch() throws InterruptedException {
        try (var client = new BlockingClient(server.getAddress())) {
            var playerId = client.signInAsGuest("Ann").getPlayerId();
            var table = client.join(client.create(PlayingKt.getDURAK()).getMatchId());
            assertThrows(InterruptedException.class, () -> table.watch(0, null, present -> {
                assertEquals(List.of(playerId), present);
                Thread.currentThread().interrupt();
            }, update -> {}));
        }
    }
}
