import 'dart:math';

const _giveUpAfter = Duration(minutes: 1);
const _firstPause = 100, _longestPause = 3000; // milliseconds

/// The pauses between the attempts of one call.
class Backoff {
  final _failing = Stopwatch();
  var _ceiling = _firstPause;

  bool get isSpent => _failing.elapsed > _giveUpAfter;

  /// The pause is random, so that the players of a lost server do not all come back at once.
  Future<void> pause(Duration atLeast) async {
    _failing.start();
    await Future.delayed(atLeast + Duration(milliseconds: Random().nextInt(_ceiling)));
    _ceiling = min(2 * _ceiling, _longestPause);
  }
}
