// A Kozyr player on Dart's standard library alone, over the JSON WebSocket. It joins a match, plays
// at random, and prints each version that it sees. Put your own game in `show` and `chooseMove`.
//
//   KOZYR_SERVER=127.0.0.1:8080 KOZYR_TOKEN=... KOZYR_MATCH=... dart player.dart
import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

typedef Json = Map<String, dynamic>;

const joinTag = 1, watchTag = 2, playTag = 3;
const patience = Duration(seconds: 10);
const giveUpAfter = Duration(minutes: 1);
const unavailable = 14; // the gRPC status

// What a legal move may be told when another seat has moved first.
const lostRaces = {
  'STALE_MOVE',
  'MATCH_OVER',
  'NOT_YOUR_TURN',
  'MOVE_NOT_ALLOWED',
  'CARD_NOT_HELD',
  'NO_SUCH_TARGET',
  'TOO_MANY_CARDS',
};

final random = Random.secure();

Future<void> main() async {
  String setting(String name) => Platform.environment[name] ?? (throw StateError('Set $name.'));
  await Player(setting('KOZYR_SERVER'), setting('KOZYR_TOKEN'), setting('KOZYR_MATCH')).play();
}

void show(Json update) {
  final bytes = base64.decode(update['hash']);
  final hash = bytes.map((byte) => byte.toRadixString(16).padLeft(2, '0')).join();
  print(jsonEncode({'version': update['version'], 'hash': hash}));
}

/// The server lists the legal moves ready to send, so this plays any game.
Json chooseMove(List moves) => moves[random.nextInt(moves.length)];

String randomBytes(int count) => base64.encode(List.generate(count, (_) => random.nextInt(256)));

class Refusal implements Exception {
  Refusal(this.fields);

  final Json fields;

  bool get isTransient => fields['code'] == unavailable || fields.containsKey('retryDelay');

  /// A duration in JSON looks like "0.250s".
  Duration get retryDelay {
    final seconds = double.parse((fields['retryDelay'] ?? '0s').replaceFirst('s', ''));
    return Duration(milliseconds: (1000 * seconds).ceil());
  }

  @override
  String toString() => '${fields['message']} (${fields['reason']})';
}

class Player {
  Player(this.server, this.token, this.matchId)
    : join = {'matchId': matchId, 'requestId': randomBytes(12), 'seed': randomBytes(32)};

  /// The HTTP port, as HOST:PORT or wss://HOST:PORT.
  final String server;
  final String token;
  final String matchId;

  // A command is kept until it is answered, and sent again with the same request id after a cut.
  // So it takes effect once.
  Json? join;
  Json? move;

  Json latest = {'version': 0}; // the last update, after which a new watch resumes
  int answered = 0; // the version up to which no move is owed
  late WebSocket socket;
  final sinceProgress = Stopwatch();

  bool get isOver => {'STATUS_FINISHED', 'STATUS_ABORTED'}.contains(latest['status']);

  Future<void> play() async {
    var pause = 100; // milliseconds, at the most
    while (!isOver) {
      try {
        await connectAndPlay();
      } on Exception catch (error) {
        if (error is Refusal && !error.isTransient) rethrow;
        if (!sinceProgress.isRunning) pause = 100;
        if ((sinceProgress..start()).elapsed > giveUpAfter) rethrow;
        final asked = error is Refusal ? error.retryDelay : Duration.zero;
        await Future.delayed(asked + Duration(milliseconds: random.nextInt(pause)));
        pause = min(2 * pause, 3000);
      }
    }
  }

  Future<void> connectAndPlay() async {
    final origin = server.contains('://') ? server : 'ws://$server';
    final url = '$origin/kozyr.v1.MatchService/Session?match=$matchId';
    socket = await WebSocket.connect(url, protocols: ['kozyr.v1.json']).timeout(patience);
    socket.pingInterval = patience; // It closes if the server stops answering.
    try {
      socket.add(jsonEncode({'token': token}));
      join == null ? resume() : send(joinTag, 'join', join!);
      await for (final message in socket) {
        final Json response = jsonDecode(message);
        if (response['refusal'] case final Json refusal) throw Refusal(refusal);
        for (final Json reply in response['replies'] ?? []) {
          take(reply);
        }
        if (isOver) return;
        moveIfOwed();
      }
      throw const SocketException('The connection was cut');
    } finally {
      unawaited(socket.close());
    }
  }

  void resume() {
    final place = {'afterVersion': latest['version'], 'afterHash': latest['hash']};
    send(watchTag, 'watch', {'matchId': matchId, 'listMoves': true, ...place});
    if (move != null) send(playTag, 'play', move!);
  }

  void take(Json reply) {
    final Json? refusal = reply['refusal'];
    if (refusal != null) {
      final harmless = reply['tag'] == playTag ? lostRaces : {'ALREADY_SEATED'};
      if (!harmless.contains(refusal['reason'])) throw Refusal(refusal);
    }
    if (reply['tag'] == joinTag) {
      join = null;
      resume();
    } else if (reply['tag'] == playTag) {
      answered = max(answered, (reply['played']?['version'] ?? 0) - 1);
      move = null;
    } else if (reply['update'] case final Json update) {
      show(latest = update);
    }
    sinceProgress
      ..stop()
      ..reset();
  }

  void moveIfOwed() {
    final isMyTurn = latest['legal'] != null && latest['waitingOn'].contains(latest['seat']);
    if (!isMyTurn || move != null || latest['version'] <= answered) return;
    answered = latest['version'];
    move = {
      'matchId': matchId,
      'requestId': randomBytes(12),
      'seenVersion': answered,
      'move': chooseMove(latest['moves']),
    };
    send(playTag, 'play', move!);
  }

  void send(int tag, String kind, Json request) {
    final command = {'tag': tag, kind: request};
    socket.add(
      jsonEncode({
        'commands': [command],
      }),
    );
  }
}
