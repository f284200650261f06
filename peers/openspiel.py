"""OpenSpiel's random playouts, in whole moves played a second. Needs `pip install open_spiel==2.0.2`.

One `mcts_search` call runs the playouts in C++. Their mean length is sampled separately, and a
whole move is a run of actions by one player, since OpenSpiel splits jump chains and captures.
"""

import random
import time

import pyspiel

SAMPLED_GAMES = 100


def mean_moves(game: pyspiel.Game) -> float:
    rng, moves = random.Random(1), 0
    for _ in range(SAMPLED_GAMES):
        state, last = game.new_initial_state(), None
        while not state.is_terminal():
            moves += state.current_player() != last
            last = state.current_player()
            state.apply_action(rng.choice(state.legal_actions()))
    return moves / SAMPLED_GAMES


def rate(name: str, playouts: int) -> float:
    game = pyspiel.load_game(name)
    # The first simulation evaluates the root, with this many playouts.
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
    started = time.perf_counter()
    bot.mcts_search(game.new_initial_state())
    seconds = time.perf_counter() - started
    return playouts * mean_moves(game) / seconds / 1e6


for name, playouts in [
    ("chinese_checkers(players=2)", 2000),
    ("chinese_checkers(players=3)", 2000),
    ("chinese_checkers(players=6)", 2000),
    ("oware", 40000),
    ("nine_mens_morris", 30000),
]:
    print(f"{name}: {rate(name, playouts):.2f} million moves/s")
