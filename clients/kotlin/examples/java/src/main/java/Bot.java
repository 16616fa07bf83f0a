import java.util.Random;
import kozyr.client.BlockingClient;
import kozyr.client.Moves;
import kozyr.v1.*;

public class Bot {
    public static void main(String[] args) throws InterruptedException {
        var server = System.getenv().getOrDefault("KOZYR_SERVER", "127.0.0.1:50051");
        try (var client = new BlockingClient(server)) {
            client.signInAsGuest("Java bot");
            var terms = Settings.newBuilder()
                .setRules(Rules.newBuilder().setKozel(KozelRules.getDefaultInstance()))
                .addSeats(SeatPlan.getDefaultInstance())
                .addSeats(SeatPlan.newBuilder().setBot(BotLevel.BOT_LEVEL_EASY));
            var table = client.join(client.create(terms.build()).getMatchId());
            var random = new Random();
            table.watch(update -> {
                if (Moves.isMyTurn(update)) {
                    var moves = Moves.of(update.getLegal());
                    table.play(moves.get(random.nextInt(moves.size())), update.getVersion());
                }
                if (update.getMatch().hasResult()) {
                    System.out.println("Place: " + update.getMatch().getResult().getSeatPlaces(0));
                }
            });
        }
    }
}
