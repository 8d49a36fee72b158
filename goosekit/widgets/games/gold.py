"""Race for the Gold, to play."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from goosekit.base.checks import check_int
from goosekit.base.dice import next_seed
from goosekit.base.markup import Child, el
from goosekit.base.progress import Job, Work
from goosekit.base.words import counted
from goosekit.draw.gold import fleet
from goosekit.draw.gold.board import board_picture
from goosekit.draw.gold.sea import CHEST, sea
from goosekit.draw.icons import die, inline
from goosekit.draw.moments import confetti, highlight
from goosekit.gold import Board, Game
from goosekit.gold.board import DICE, LIMITS
from goosekit.gold.bots import QUICK, Bot, BotError, guarded, preparing
from goosekit.gold.matches import sampling_lengths
from goosekit.gold.moves import endings, moves_on
from goosekit.gold.narration import hazards, how_to_board, order
from goosekit.gold.positions import count_positions
from goosekit.gold.rules import Action, act
from goosekit.gold.solver import MAX_POSITIONS
from goosekit.widgets.core import controls as ui
from goosekit.widgets.core.settings import setting
from goosekit.widgets.games.coach import Coach, coaching
from goosekit.widgets.games.custom_bots import MISSING, bot_name, is_custom
from goosekit.widgets.games.ending import comparison, ending
from goosekit.widgets.games.layout import dice_row, layout
from goosekit.widgets.games.play_widget import PlayWidget
from goosekit.widgets.games.seats import PERSON

ON_FOOT = ("walk", "board")
BANNER = 215, 140  # over the island, clear of the ships
SAMPLE_GAMES, SAMPLE_LIMIT = 100, 1_000
GO_ON = "The game is safe. Press Roll to try again, or choose another player under Players."


class GoldPlay(PlayWidget[Game]):
    name = "gold"
    reading_time = 0.35
    coach = setting(False, bool, is_work=False)
    picked = setting(0, check_int, "The die", 0, len(DICE) - 1, is_work=False)  # of those to use
    _held: tuple[int, int] | None = None  # when a pirate with two moves was tapped, and its space
    _fault = ""  # why a learner's bot could not move; the next action lets it try again

    @property
    def stand_ins(self) -> Mapping[str, str]:
        board, players = self.game.board, len(self.game.names)
        solvable = players <= 2 and count_positions(board, players) <= MAX_POSITIONS
        return {} if solvable else {"perfect": "tactician"}

    def _helper(self, kind: str) -> Job[Any]:
        """A bot or the coach, for this board and table."""
        kind = self.stand_ins.get(kind, kind)
        return self.slow(_getting_ready, kind, self.game.board, len(self.game.names))

    @property
    def _wanted(self) -> dict[str, Job[Any]]:
        kinds = [seat.player for seat in self.seats.all if seat.player in self.kind.bots]
        if self.coach:
            kinds.append("coach")
        return {kind: self._helper(kind) for kind in kinds}

    @property
    def playing_itself(self) -> bool:
        return super().playing_itself and not (self._fault or self._is_missing(self.mover.player))

    def _is_missing(self, player: str) -> bool:
        return is_custom(player) and player not in self.functions

    def act(self, action: str, arguments: Sequence[Any]) -> None:
        self._fault = ""
        super().act(action, arguments)

    def use_computer(self, computer: Any) -> None:
        self._fault = ""
        super().use_computer(computer)

    def work(self) -> Iterator[float]:
        for helper in self._wanted.values():
            if helper.busy:
                yield 0.0  # show the board first
            yield from helper.in_slices()
            helper.result()
        yield from super().work()
        if self.game.winner is not None:
            yield from self._lengths.in_slices()

    @property
    def _lengths(self) -> Job[list[int]]:
        return self.slow(_sampling, self.game.board, len(self.game.names))

    def on_hold(self, space: int) -> None:
        held = self.moment, space
        self._held = None if held == self._held else held

    def roll(self, dice: list[Any] | None = None) -> None:
        if not self.game.dice:  # or else a paused bot goes on with the dice that it has
            self.game.roll(dice)
            self.picked, self.trips = 0, {}

    def on_pick(self, which: int) -> None:
        self.picked = which

    def on_play(self, action: str, moment: int) -> None:
        if moment == self.moment and self.needs_a_person():
            self._play(action)

    def on_coach(self) -> None:
        self.coach = not self.coach

    def on_rules(self, key: str, value: Any) -> None:
        self.not_yet_begun("the crew")
        board = self.game.board.replace(**{key: value})
        self.game = self.fresh_game(board, self.game.seed)

    def _play(self, action: Action | str) -> None:
        before = self.game.position
        self.game.play(action)
        self.picked, self.moves = 0, self.moves + 1
        played = self.game.history[-1].actions[-1]
        self.trips = fleet.trips(self.game.board, before, played, self.moves)

    def play_unasked(self) -> None:
        game, player, moves = self.game, self.mover.player, moves_on(self.game.board)
        self.roll()
        source = random.Random(next_seed(game.seed, 2 * len(game.turns) + len(game.dice)))
        if not is_custom(player):
            bot: Bot = self._helper(player).result()
            self._play(bot.choose(moves, game.position, game.dice, source)[0][0])
            return
        # A learner's bot scores whole turns, as it does in a tournament.
        bot, turn = guarded(bot_name(player), self.functions[player]), game.history[-1]
        try:
            actions, _, _ = bot.choose(moves, turn.before, turn.dice, source, turn.actions)
        except BotError as error:
            self._fault = f"{error} {GO_ON}"
        else:
            self._play(actions[len(turn.actions)])

    def view(self) -> Child:
        game, pieces = self.game, [seat.piece for seat in self.seats.in_order]
        board, position = game.board, game.position
        choosing = bool(game.dice) and self.needs_a_person()
        face = game.dice[min(self.picked, len(game.dice) - 1)] if choosing else None
        ends = endings(board, position, (face,)) if face else {}
        actions = [action for (action,) in ends.values()]
        taps = partial(self._taps, actions)
        if self._held and self._held[0] == self.moment:
            place = self._held[1]
            actions = [a for a in actions if a.kind in ON_FOOT and a.place == place] or actions
        previews = (
            fleet.preview(
                board, position, action, i, class_="gk-preview", data_pair=i, **self._sends(action)
            )
            for i, action in enumerate(actions)
        )
        picture = board_picture(
            board,
            fleet.pieces_on(board, position, pieces, self.trips, taps),
            el("g", previews, data_key="previews"),
            None if choosing and len(game.dice) == len(DICE) else self._highlight(),
            summary=fleet.whereabouts(board, position, pieces),
        )
        latest = game.history[-1] if game.begun else None
        may_roll = not (game.over or self.playing_itself or self._is_missing(self.mover.player))
        who = "your whole crew" if board.whole_crew else "a pirate"
        return layout(
            self,
            picture,
            controls=self._choices(actions)
            if choosing
            else dice_row(self, DICE, latest.dice if latest else (), may_roll),
            story=latest.story if latest else "",
            ending=self._ending(),
            standings=self._standings(),
            options=self._rules(),
            aim=f"Get {who} from the tents, over the sea, to the gold.",
            buttons=ui.button("Coach", "coach", aria_pressed=str(self.coach).lower()),
            extra=(self._troubles(), self._help(choosing)),
        )

    def _taps(self, actions: list[Action], pirate: fleet.Pirate | None) -> dict[str, str]:
        """A tap moves a pirate, or sails the ships. A pirate with two moves shows just those."""
        own = []
        if pirate and pirate.owner == self.game.seat:
            kinds = ON_FOOT if pirate.berth is None else ("land",)
            place = (pirate.place, 0) if pirate.berth is None else (pirate.berth, pirate.place + 1)
            own = [each for each in actions if each.kind in kinds and each[2:] == place]
        if not own and (pirate is None or pirate.berth is not None):
            own = [each for each in actions if each.kind == "sail"]
        if pirate and len(own) > 1:
            return ui.sends("click", "hold", pirate.place)
        return self._sends(own[0]) if own else {}

    def _highlight(self) -> Child:
        game, board = self.game, self.game.board
        delay = self.travel_ms
        show = partial(highlight, banner=BANNER, width=300, key=self.moment)
        if game.winner is not None:
            words = f"{game.names[game.winner]} wins!"
            return show("chest", words, CHEST, delay=delay), confetti(BANNER, delay)
        if not game.begun:
            return None
        position, losses = game.history[-1].before, list[tuple[str, int]]()
        for action in game.history[-1].actions:
            position, more = act(board, position, action)
            losses += more
        if not losses:
            return None
        hazard = losses[-1][0]
        where = sea(board).berths[getattr(board, hazard)]
        return show(hazard, f"The {hazard}!", where, delay=max(0, delay - fleet.RETURN_MS))

    def _ending(self) -> Child:
        if self.game.winner is None or not (lengths := self._lengths.found):
            return None
        turns = len(self.game.turns)
        shorter, longer = sum(n < turns for n in lengths), sum(n > turns for n in lengths)
        words = comparison(turns, shorter / len(lengths), longer / len(lengths))
        return ending(
            words, "The other games are simulated, with greedy bots.", "lessons/10-luck-or-skill/"
        )

    def _rules(self) -> Child:
        board, fixed = self.game.board, {"disabled": self.game.begun}
        crews = {str(n): counted(n, "pirate") for n in range(1, LIMITS["crew"] + 1)}
        everyone = "The whole crew must reach the gold"
        return (
            ui.field("Each player has", ui.menu(crews, str(board.crew), "rules", "crew", **fixed)),
            ui.switch(everyone, "rules", board.whole_crew, "whole_crew", **fixed),
            ui.note("To change the crew, press New game.") if self.game.begun else None,
        )

    def _sends(self, action: Action) -> dict[str, str]:
        return ui.sends("click", "play", str(action), self.moment)

    def _choices(self, actions: list[Action]) -> Child:
        game = self.game
        dice = (
            ui.button(
                inline(die(face)),
                "pick",
                i,
                class_="gk-die",
                aria_label=f"Use the {face}",
                aria_pressed=str(i == min(self.picked, len(game.dice) - 1)).lower(),
                data_focus=i == 0 and self.moment,
            )
            for i, face in enumerate(game.dice)
        )
        uses = (
            el(
                "button",
                el("span", fleet.tag_of(i), class_="gk-tag", aria_hidden=True),
                self._promise(action),
                type="button",
                data_pair=i,
                **self._sends(action),
            )
            for i, action in enumerate(actions)
        )
        prompt = "Pick a die. " * (len(game.dice) > 1) + "Tap a pirate or a ship."
        return el(
            "div",
            ui.row(el("span", dice, class_="gk-dice"), prompt),
            el("div", uses, class_="gk-options", role="group", aria_label="Uses of this die"),
            ui.note(tip) if (tip := how_to_board(game.board, game.position)) else None,
            class_="gk-choices",
            data_key="choices",
        )

    def _promise(self, action: Action) -> str:
        game = self.game
        struck = hazards(game.names, act(game.board, game.position, action)[1])
        return ". ".join(filter(None, [order(game.board, action), struck]))

    def _standings(self) -> Child:
        game, rows = self.game, list[list[Child]]()
        for i, seat in enumerate(self.seats.in_order):
            is_bot = seat.player != PERSON
            kind = el("small", "bot: ", self._bot_name(seat.player)) if is_bot else None
            rows.append([seat.label(kind), fleet.where(game.board, game.position, i)])
        return ui.data_table(["Player", "Pirates"], rows, "Where the pirates are")

    def _bot_name(self, player: str) -> str:
        bot = None if is_custom(player) else self._helper(player).found
        return str(bot.name) if bot else bot_name(self.stand_ins.get(player, player))

    def _helper_name(self, kind: str) -> str:
        return self.kind.bots.get(self.stand_ins.get(kind, kind), kind).lower()

    def _troubles(self) -> Child:
        missing = dict.fromkeys(s.player for s in self.seats.all if self._is_missing(s.player))
        troubles = [self._fault, *(MISSING.format(name=bot_name(bot)) for bot in missing)]
        return [el("p", words, role="alert", class_="gk-error") for words in troubles if words]

    def _help(self, choosing: bool) -> Child:
        game = self.game
        waits: list[Child] = [
            self.progress(f"Preparing the {self._helper_name(kind)}", helper.share)
            for kind, helper in self._wanted.items()
            if helper.busy and helper.share
        ]
        if self._wanted.keys() & self.stand_ins.keys():
            waits.append(
                ui.note("This game is too big for the perfect bot, so the tactician plays.")
            )
        coach: Coach | None = self._helper("coach").found if self.coach else None
        if coach is None:
            return waits
        seats = self.seats.in_order
        mine = (t for t in reversed(game.turns) if seats[t.before.player].player == PERSON)
        last = next(mine, None)
        lines = (
            coach.verdict(last, seats[last.before.player].name) if last else None,
            coach.advice(game.position, game.dice)
            if choosing
            else el("p", "" if game.over else "Roll, and the coach will rank your options."),
            coach.footnote(),
        )
        return waits, el(
            "div", lines, class_="gk-coach", aria_live="polite", data_key="coach", data_reveal=True
        )


def _sampling(board: Board, players: int) -> Work[list[int]]:
    bot = yield from preparing("greedy", board, players, QUICK)
    return (yield from sampling_lengths(board, [bot] * players, SAMPLE_GAMES, SAMPLE_LIMIT))


def _getting_ready(kind: str, board: Board, players: int) -> Work[Any]:
    return coaching(board, players) if kind == "coach" else preparing(kind, board, players, QUICK)
