"""DDS's structures for ctypes, and the two libraries."""

import os
import sys
import tempfile
from ctypes import CDLL, Structure, c_bool, c_char, c_int, c_uint
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OURS = Path(os.environ.get("LIBDDS", ROOT / "target/release/libdds.so")).resolve()
MAX_BOARDS = 200


def struct(name, **fields):
    return type(name, (Structure,), {"_fields_": list(fields.items())})


def list_of(item):
    return struct(f"{item.__name__}s", count=c_int, items=item * MAX_BOARDS)


def position_of(cards):
    return struct("Position", trump=c_int, first=c_int, suits=c_int * 3, ranks=c_int * 3, cards=cards)


def boards_of(position):
    numbers = c_int * MAX_BOARDS
    return struct("Boards", count=c_int, items=position * MAX_BOARDS, target=numbers, solutions=numbers, mode=numbers)


# Where a structure has two forms, it is a pair: binary, and PBN.
CARDS = c_uint * 4 * 4, c_char * 80
POSITION = [position_of(cards) for cards in CARDS]
BOARDS = [boards_of(position) for position in POSITION]
TABLE_DEAL = [struct("TableDeal", cards=cards) for cards in CARDS]
TABLE_DEALS = [list_of(deal) for deal in TABLE_DEAL]
TRACE = struct("Trace", number=c_int, suits=c_int * 52, ranks=c_int * 52), struct("Trace", number=c_int, cards=c_char * 106)
TRACES = [list_of(trace) for trace in TRACE]

Future = struct("Future", nodes=c_int, cards=c_int, **dict.fromkeys(["suits", "ranks", "equals", "scores"], c_int * 13))
Table = struct("Table", tricks=c_int * 4 * 5)
SolvedPlay = struct("SolvedPlay", number=c_int, tricks=c_int * 53)
Futures, Tables, SolvedPlays = list_of(Future), list_of(Table), list_of(SolvedPlay)
ParLines = struct("ParLines", scores=c_char * 16 * 2, contracts=c_char * 128 * 2)
ParWords = struct("ParWords", number=c_int, score=c_int, contracts=c_char * 10 * 10)
ParNumbers = struct("ParNumbers", score=c_int, number=c_int, contracts=c_int * 5 * 10)
ParTexts = struct("ParTexts", texts=c_char * 128 * 2, equal=c_bool)
Info = struct(
    "Info", version=c_int * 3, version_text=c_char * 10, system=c_int, bits=c_int, compiler=c_int,
    constructor=c_int, cores=c_int, threading=c_int, threads=c_int, sizes=c_char * 128, text=c_char * 1024,
)


def run(main):
    """Calls `main` with DDS and our library, and exits with what it returns."""
    libraries = CDLL("libdds.so.0"), CDLL(OURS)
    for library in libraries:
        library.SetMaxThreads(0)
    # DDS writes dump.txt at every error.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        status = main(*libraries)
    sys.stdout.flush()
    # Debian's DDS can crash as it is unloaded.
    os._exit(status)
