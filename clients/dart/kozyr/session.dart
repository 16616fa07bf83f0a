import 'dart:async';
import 'dart:convert';
import 'dart:io';

import 'refusal.dart';

typedef Json = Map<String, dynamic>;

const attemptTime = Duration(seconds: 10);
const _quietTime = Duration(milliseconds: 2500), _answerTime = Duration(seconds: 2);

/// The server's HTTP port, from HOST:PORT or a URL.
Uri originOf(String server) => Uri.parse(
  server.contains('://') ? server.replaceFirst(RegExp('^ws'), 'http') : 'http://$server',
);

/// One WebSocket, until it fails. It never reconnects.
class Session {
  Session(Uri url, Future<String> token) {
    _run(url, token).catchError(end);
  }

  /// Why it has ended, if it has.
  Object? failure;

  final _http = HttpClient();
  final _outbox = StreamController<String>();
  final _inboxes = <int, StreamController<Json>>{}; // by tag
  var _lastTag = 0;
  WebSocket? _socket;
  Timer? _silence;

  /// Sends a command, and gives its replies. A refusal or a failure is thrown.
  Stream<Json> ask(String kind, Json request) {
    final tag = ++_lastTag;
    final inbox = _inboxes[tag] = StreamController(
      onCancel: () {
        _inboxes.remove(tag);
        if (kind == 'watch') _send(tag, 'unwatch', {});
      },
    );
    _send(tag, kind, request);
    return inbox.stream;
  }

  void end(Object cause) {
    if (failure != null) return;
    failure = cause;
    _silence?.cancel();
    _socket?.close();
    _http.close(force: true);
    for (final inbox in _inboxes.values) {
      inbox.addError(cause);
    }
  }

  Future<void> _run(Uri url, Future<String> token) async {
    final signIn = jsonEncode({'token': await token.timeout(attemptTime)});
    if (failure != null) return;
    _endAfter(attemptTime);
    final socket = _socket = await WebSocket.connect(
      '$url',
      protocols: ['kozyr.v1.json'],
      customClient: _http,
    );
    if (failure != null) return socket.close();
    socket.add(signIn);
    _outbox.stream.takeWhile((_) => failure == null).listen(socket.add);
    await for (final message in socket) {
      if (failure != null) return;
      // The server answers a token at once, which tells a quiet table from a dead connection.
      _silence?.cancel();
      _silence = Timer(_quietTime, () {
        _outbox.add(signIn);
        _endAfter(_answerTime);
      });
      _deliver(jsonDecode(message));
    }
    throw const SocketException('The connection was cut');
  }

  void _endAfter(Duration time) =>
      _silence = Timer(time, () => end(const SocketException('The server does not answer')));

  void _deliver(Json response) {
    for (final Json reply in response['replies'] ?? []) {
      final inbox = _inboxes[reply['tag']];
      final Json? refusal = reply['refusal'];
      refusal == null ? inbox?.add(reply) : inbox?.addError(Refusal.fromJson(refusal));
    }
    if (response['refusal'] case final Json refusal) throw Refusal.fromJson(refusal);
  }

  void _send(int tag, String kind, Json request) {
    final commands = [
      {'tag': tag, kind: request},
    ];
    _outbox.add(jsonEncode({'commands': commands}));
  }
}
