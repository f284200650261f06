"""Checks par and written PBN against endplay. Needs `pip install endplay`.

    bridge_endplay.py par              par beside DDS's DealerPar, for every dealer and vulnerability
    bridge_endplay.py export FILE...   that endplay reads back what `bridge table --output` writes

The exit status is 1 if anything differs. BESTREPLY names the command, if it is not on the path.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from endplay import _dds
from endplay.parsers import pbn
from endplay.types import ContractBid, Denom, Player

ROOT = Path(__file__).resolve().parent.parent
TABLES = 2000
DDS_STRAINS = [3, 2, 1, 0, 4]
DDS_VULNERABILITIES = ["None", "All", "NS", "EW"]
STRAINS = ["S", "H", "D", "C", "NT"]


def dealer_par(tricks, dealer, vulnerability):
    table, result = _dds.ddTableResults(), _dds.parResultsDealer()
    for at, number in enumerate(tricks):
        table.resTable[DDS_STRAINS[at // 4]][at % 4] = number
    _dds.DealerPar(table, result, "NESW".index(dealer), DDS_VULNERABILITIES.index(vulnerability))
    return result.score


def solved_tables():
    for name in ["tables", "bench"]:
        with open(ROOT / f"bridge-dds/tests/{name}.tsv") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                yield [int(number) for number in row["tricks"].split()]


def random_table(rng):
    """Each strain is shared out between the sides, and each seat is then off by up to one."""
    shares = [rng.randint(1, 12) for _ in range(5)]
    return [(13 - share if seat % 2 else share) + rng.randint(-1, 1) for share in shares for seat in range(4)]


def freak_table(rng, solved):
    """A real table, changed so that a seat of each side makes the deal's highest contract."""
    tricks = list(rng.choice(solved))
    highest = max(range(20), key=lambda at: (tricks[at], at // 4))
    tricks[highest // 4 * 4 + (highest + rng.choice([1, 3])) % 4] = tricks[highest]
    return tricks


def check_par():
    rng, solved, faults = random.Random(1), list(solved_tables()), 0
    kinds = {
        "solved": solved,
        "random": [random_table(rng) for _ in range(TABLES)],
        "freak": [freak_table(rng, solved) for _ in range(TABLES)],
    }
    for kind, tables in kinds.items():
        command = "cargo run --quiet --package bestreply-bridge-dds --example par".split()
        text = "".join(" ".join(map(str, table)) + "\n" for table in tables)
        output = subprocess.run(command, cwd=ROOT, input=text, text=True, stdout=subprocess.PIPE, check=True)
        lines, same, saves = output.stdout.splitlines(), 0, 0
        assert len(lines) == 16 * len(tables)
        for at, line in enumerate(lines):
            dealer, vulnerability, score, *contracts = line.split()
            theirs = dealer_par(tables[at // 16], dealer, vulnerability)
            if int(score) == theirs:
                same += 1
            elif contracts and all(c[0] == "7" and "X" in c for c in contracts) and abs(int(score)) < abs(theirs):
                # DDS misses a sacrifice at the seven level by a seat that bids before the makers.
                saves += 1
            else:
                faults += 1
                print(f"  {tables[at // 16]}: {line}, but DDS gives {theirs}")
        print(f"{kind}: {same} of {len(lines)} agree, and {saves} are sacrifices that DDS misses")
    return faults


def run(*arguments):
    command = [os.environ.get("BESTREPLY", "bestreply"), "bridge", *arguments, "--json"]
    output = subprocess.run(command, text=True, capture_output=True, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def as_read(board):
    """What endplay made of a board, in the form of `bridge read --json`."""
    def call(bid):
        if isinstance(bid, ContractBid):
            return f"{bid.level}{STRAINS[bid.denom]}"
        return bid.penalty.abbr.upper() or "Pass"

    cards = [None if card.suit == Denom.nt else STRAINS[card.suit] + card.rank.abbr for card in board.play]
    fields = {
        "board": board.board_num,
        "dealer": board.dealer.abbr,
        "vul": DDS_VULNERABILITIES[board.vul],
        "deal": "N:" + " ".join(board.deal[seat].to_pbn() for seat in Player),
        "auction": [call(bid) for bid in board.auction],
        "play": cards[: (cards + [None]).index(None)],
        "contract": board.contract and "Pass",
    }
    if (contract := board.contract) and not contract.is_passout():
        fields["contract"] = f"{contract.level}{STRAINS[contract.denom]}{contract.penalty.abbr.upper()}"
        fields["declarer"] = contract.declarer.abbr
        fields["result"] = contract.level + 6 + contract.result
    rows = {(seat, strain): int(tricks) for seat, strain, tricks in board.info["OptimumResultTable"]["rows"]}
    fields["tricks"] = [rows[seat, strain] for strain in ["C", "D", "H", "S", "NT"] for seat in "NESW"]
    return fields


def check_export(paths):
    faults = boards = 0
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            written = os.path.join(folder, "written.pbn")
            tables = run("table", path, "--output", written, "--threads", "1")
            with open(written, encoding="utf-8") as file:
                theirs = pbn.load(file)
        for place, (ours, table, board) in enumerate(zip(run("read", path), tables, theirs, strict=True), 1):
            boards += 1
            ours = {**ours, "tricks": table["tricks"], "board": ours["board"] or place}
            if "FullContract" in board.info:
                ours["contract"] = "1" + ours["strain"]
            for name, value in as_read(board).items():
                full = board.info.get(f"Full{name.title()}Table")
                if full and ours[name][: len(value)] == value:
                    # endplay has no irregularities, so it holds these calls or cards as a table.
                    cells = [cell for row in full["rows"] for cell in row if cell not in ["-", "+", "^S"]]
                    value = sorted((cell[2:] if cell[0] == "^" else cell).split("=")[0] for cell in cells)
                    ours[name].sort()
                # endplay has no way to say that these are unknown.
                is_unknown = name in ["declarer", "result"] and ours[name] is None
                if value != ours[name] and not is_unknown:
                    faults += 1
                    print(f"{path}, record {place}: {name} is {ours[name]}, but endplay reads {value}")
    print(f"{boards} boards in {len(paths)} files: {faults} differences")
    return faults


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["par"]:
            sys.exit(check_par() > 0)
        case ["export", *files] if files:
            sys.exit(check_export(files) > 0)
        case _:
            sys.exit(__doc__)
