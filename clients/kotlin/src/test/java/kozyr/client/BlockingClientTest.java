package kozyr.client;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import kozyr.v1.GetMatchRequest;
import kozyr.v1.Reason;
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
