const _unavailable = 14; // the gRPC status

/// The server said no.
class Refusal implements Exception {
  Refusal(this.message, this.reason, {this.retryDelay});

  factory Refusal.fromJson(Map<String, dynamic> json) {
    final String? delay = json['retryDelay'] ?? (json['code'] == _unavailable ? '0s' : null);
    return Refusal(
      json['message'] ?? '',
      json['reason'] ?? '',
      retryDelay: delay == null ? null : _parseDuration(delay),
    );
  }

  /// A sentence for a person.
  final String message;

  /// A name such as "NOT_YOUR_TURN".
  final String reason;

  /// How long to wait before trying again, where that will help.
  final Duration? retryDelay;

  /// Whether a move that was legal may have been refused because another seat moved first.
  bool get isLostRace => const {
    'STALE_MOVE',
    'MATCH_OVER',
    'NOT_YOUR_TURN',
    'MOVE_NOT_ALLOWED',
    'CARD_NOT_HELD',
    'NO_SUCH_TARGET',
    'TOO_MANY_CARDS',
  }.contains(reason);

  @override
  String toString() => '$message ($reason)';
}

/// In JSON, it looks like "0.250s".
Duration _parseDuration(String text) =>
    Duration(milliseconds: (1000 * double.parse(text.replaceFirst('s', ''))).ceil());
