"""A choice in Kozel, as `hard` searches it."""

from collections.abc import Callable
from functools import partial

from kozyr.core.moves import Move
from kozyr.core.seats import sides_of
from kozyr.core.sight import Randomness, Sight
from kozyr.games.kozel import rules
from kozyr.games.kozel.bot.heuristics import careful
from kozyr.games.kozel.bot.leading import leading_for
from kozyr.games.kozel.bot.masks import Mask, mask, points
from kozyr.games.kozel.bot.playout import Trick, play_out
from kozyr.games.kozel.bot.worlds import World, Worlds

# A deal's worth is counted in penalty points.
MATCH_WORTH = 3.0
POINT_WORTH = 0.1  # of a card point, which tells close deals from clear ones


class KozelSearchProblem:
    head_start = 2.0

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._side = sides_of(len(sight.view.hand_sizes), sight.options.teams)[sight.seat]
        self._leading = leading_for(sight.view.trump, sight.options)
        self._worlds = Worlds(sight)
        self._after = {move: self._make(move) for move in rules.moves(sight.seat, sight.legal)}

    def candidates(self, has_time: Callable[[], bool]) -> list[Move]:
        return list(dict.fromkeys([careful(self._sight), *self._after]))

    def imagine(self, random: Randomness) -> World:
        return self._worlds.imagine(random)

    def worth(self, move: Move, world: World) -> float:
        options, trick = self._sight.options, self._after[move]
        return self._judge(play_out(options, self._leading, move.seat, trick, world))

    def _judge(self, piles: list[Mask]) -> float:
        """K10 to K12: how far the side's score falls behind the others', which is good."""
        view, options = self._sight.view, self._sight.options
        won = list(map(points, piles))
        most, factor, scores = max(won), 2 if view.detail.doubled else 1, []
        for score, own, pile in zip(view.scores, won, piles, strict=True):
            if own < most:
                spared = own or (pile and options.six_for == "no_tricks")
                score += factor * (2 if own >= 31 else 4 if spared else 6)
            scores.append(score)
        own = scores[self._side]
        worth: float = (sum(scores) - own) / (len(scores) - 1) - own + POINT_WORTH * won[self._side]
        if max(scores) < options.penalty_limit:
            return worth
        return worth + (MATCH_WORTH if own < options.penalty_limit else -MATCH_WORTH)

    def _make(self, move: Move) -> Trick:
        trick, trump = self._sight.view.detail.trick, self._sight.view.trump
        mask_of = partial(mask, trump=trump, shokha=self._sight.options.shokha)
        own = mask_of(move.cards)
        face_up = [(play.seat, mask_of(play.cards)) for play in trick if not play.face_down]
        if move.verb != "discard":
            face_up.append((move.seat, own))
        shown = sum(cards for _, cards in face_up)
        return Trick(face_up[0][0], len(trick) + 1, *face_up[-1], shown, own)
