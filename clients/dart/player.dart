// A player that joins a match, plays at random, and prints each version that it sees.
// Copy the folder kozyr/ into your game, and use it as this does.
//
//   KOZYR_SERVER=127.0.0.1:8080 KOZYR_MATCH=... dart player.dart
//
// It is a new guest, unless you set KOZYR_TOKEN, a guest's KOZYR_REFRESH_TOKEN, or both.
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'kozyr/client.dart';
import 'kozyr/guest.dart';

Future<void> main() async {
  String setting(String name) => Platform.environment[name] ?? (throw StateError('Set $name.'));
  final matchId = setting('KOZYR_MATCH');
  final client = await signIn(setting('KOZYR_SERVER'));
  final interrupts = ProcessSignal.sigint.watch().listen((_) => client.close());
  try {
    await play(client, matchId);
  } finally {
    client.close();
    await interrupts.cancel();
  }
}

Future<Client> signIn(String server) async {
  final token = Platform.environment['KOZYR_TOKEN'];
  final stored = Platform.environment['KOZYR_REFRESH_TOKEN'];
  if (token != null && stored == null) return Client(server, token: token);
  final refreshToken = stored ?? await signInAsGuest(server, 'Dart');
  return Client(server, token: token, fetchToken: () => fetchGuestToken(server, refreshToken));
}

Future<void> play(Client client, String matchId) async {
  await client.join(matchId);
  var ownVersion = 0; // an update from before the player's last move needs no answer
  await for (final update in client.watch(matchId, afterVersion: 0)) {
    show(update);
    final int version = update['version'];
    final List moves = update['moves'] ?? [], waitingOn = update['waitingOn'] ?? [];
    if (moves.isEmpty || !waitingOn.contains(update['seat']) || version < ownVersion) continue;
    // The server lists the legal moves ready to send, so this plays any game.
    final move = moves[Random().nextInt(moves.length)];
    ownVersion = await client.tryPlay(matchId, move, version) ?? ownVersion;
  }
}

void show(Json update) {
  final bytes = base64.decode(update['hash']);
  final hash = bytes.map((byte) => byte.toRadixString(16).padLeft(2, '0')).join();
  print(jsonEncode({'version': update['version'], 'hash': hash}));
}
