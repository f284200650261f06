"""Times endplay's calls with its own DDS and with our library. Needs `pip install endplay`.

    speed.py [DEALS]

The two take turns on each deal of bench.tsv, on one thread, by CPU time, and must agree.
LIBDDS names our library, if it is not the release build.
"""

import csv
import sys
import time
from collections import Counter
from ctypes import CDLL

from endplay import _dds
from endplay.dds import analyse_play, calc_dd_table, solve_board
from endplay.dds.solve import SolveMode
from endplay.types import Deal, Denom, Player

from interface import OURS, ROOT


def tasks(row):
    """Those after the table are in the strain and with the declarer that take most tricks."""
    deal, tricks = Deal(row["deal"]), [int(number) for number in row["tricks"].split()]
    strain, declarer = divmod(tricks.index(max(tricks)), 4)
    deal.trump, deal.first = Denom([3, 2, 1, 0, 4][strain]), Player(declarer).lho
    played, cards = deal.copy(), []
    for place in range(52):
        cards.append(played.legal_moves()[place % len(played.legal_moves())])
        played.play(cards[-1])
    return {
        "calc_dd_table": lambda: calc_dd_table(deal).to_list(),
        "solve_board, every lead": lambda: {str(card): tricks for card, tricks in solve_board(deal)},
        "solve_board, one best lead": lambda: next(iter(solve_board(deal, SolveMode.OptimalOne)))[1],
        "analyse_play": lambda: list(analyse_play(deal, cards)),
    }


def forget():
    """Makes either library drop what it learned in the last task."""
    _dds.SetMaxThreads(1)


def main():
    with open(ROOT / "bridge-dds/tests/bench.tsv") as file:
        deals = list(csv.DictReader(file, delimiter="\t"))
    deals = deals[: int(sys.argv[1])] if sys.argv[1:] else deals
    theirs, ours, seconds = _dds._dll, CDLL(OURS), Counter()
    for deal in deals:
        for name, task in tasks(deal).items():
            results = []
            for library in theirs, ours:
                _dds._dll = library
                forget()
                start = time.process_time()
                results.append(task())
                seconds[name, library] += time.process_time() - start
            assert results[0] == results[1], (name, deal, results)
    print(f"Mean CPU ms on {len(deals)} deals: DDS, ours, ratio")
    for name in dict.fromkeys(name for name, _ in seconds):
        dds_ms, our_ms = (1000 * seconds[name, library] / len(deals) for library in (theirs, ours))
        print(f"{name:28}{dds_ms:8.1f}{our_ms:8.1f}{dds_ms / our_ms:6.1f}")


if __name__ == "__main__":
    main()
