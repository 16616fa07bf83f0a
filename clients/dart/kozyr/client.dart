import 'dart:convert';
import 'dart:math';

import 'backoff.dart';
import 'refusal.dart';
import 'session.dart';

export 'refusal.dart';
export 'session.dart' show Json;

/// One player's connection, which outlasts cuts, restarts of the server and its own tokens.
class Client {
  /// [server] is the HTTP port, as HOST:PORT or https://HOST. [fetchToken] is called whenever there
  /// is no [token] or it has expired. If it throws an [Exception], it is tried again.
  Client(String server, {String? token, Future<String> Function()? fetchToken})
    : _origin = originOf(server),
      _token = token,
      _fetchToken = fetchToken {
    if (token == null && fetchToken == null) throw ArgumentError('Give token or fetchToken.');
  }

  final Uri _origin;
  final Future<String> Function()? _fetchToken;
  String? _token;
  Session? _session;
  var _isClosed = false;

  /// Takes a seat, unless the player has one.
  Future<void> join(String matchId) async {
    try {
      await call('join', {'matchId': matchId, 'seed': _randomBytes(32)});
    } on Refusal catch (refusal) {
      if (refusal.reason != 'ALREADY_SEATED') rethrow;
    }
  }

  /// Makes one of an update's `moves`. Gives the new version, or null if another seat was quicker.
  Future<int?> tryPlay(String matchId, Json move, int seenVersion) async {
    try {
      final reply = await call('play', {
        'matchId': matchId,
        'move': move,
        'seenVersion': seenVersion,
      });
      return reply['played']['version'];
    } on Refusal catch (refusal) {
      if (!refusal.isLostRace) rethrow;
      return null;
    }
  }

  /// Sends a command, such as `reclaimSeat`, until it is answered. Every attempt has the same
  /// request id, so it takes effect once.
  Future<Json> call(String kind, Json request) async {
    request = {'requestId': _randomBytes(12), ...request};
    final backoff = Backoff();
    while (true) {
      try {
        return await _ask(kind, request).first;
      } on Exception catch (error) {
        if (!await _waitToRetry(error, backoff)) rethrow;
      }
    }
  }

  /// Gives each version once and in order, until the match is over or the client is closed.
  /// Without [afterVersion], it begins with the latest.
  Stream<Json> watch(String matchId, {int? afterVersion}) async* {
    final Json request = {'matchId': matchId, 'listMoves': true, 'afterVersion': afterVersion};
    var backoff = Backoff();
    while (!_isClosed) {
      try {
        await for (final reply in _ask('watch', request)) {
          if (reply.containsKey('watchEnded')) return;
          backoff = Backoff(); // even at a quiet table, a watch is told who is present
          if (reply['update'] case final Json update) {
            request.addAll({'afterVersion': update['version'], 'afterHash': update['hash']});
            yield update;
            if (update['status'] case 'STATUS_FINISHED' || 'STATUS_ABORTED') return;
          }
        }
      } on Exception catch (error) {
        if (!await _waitToRetry(error, backoff) && !_isClosed) rethrow;
      }
    }
  }

  /// Ends the watches. A call that is still unanswered throws.
  void close() {
    _isClosed = true;
    _session?.end(Exception('The client was closed'));
  }

  Stream<Json> _ask(String kind, Json request) {
    if (_isClosed) throw Exception('The client was closed');
    if (_session == null || _session!.failure != null) {
      if (_needsNewToken(_session?.failure)) _token = null;
      final url = _origin.replace(
        scheme: _origin.scheme.replaceFirst('http', 'ws'),
        path: '/kozyr.v1.MatchService/Session',
        queryParameters: {'match': request['matchId']}, // by which a proxy chooses the node
      );
      _session = Session(url, _currentToken());
    }
    return _session!.ask(kind, request);
  }

  Future<String> _currentToken() async => _token ??= await _fetchToken!();

  bool _needsNewToken(Object? error) =>
      error is Refusal && error.reason == 'TOKEN_EXPIRED' && _fetchToken != null;

  /// Gives false at once if another attempt would not help.
  Future<bool> _waitToRetry(Exception error, Backoff backoff) async {
    final delay = error is Refusal && !_needsNewToken(error) ? error.retryDelay : Duration.zero;
    if (delay == null || backoff.isSpent || _isClosed) return false;
    await backoff.pause(delay);
    return true;
  }
}

String _randomBytes(int count) {
  final random = Random.secure();
  return base64Url.encode(List.generate(count, (_) => random.nextInt(256)));
}
