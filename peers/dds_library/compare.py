"""Makes the same random calls to DDS 2.9 (Debian's libdds-dev) and to our library, and compares.

    compare.py [CALLS [SEED [KIND...]]]

The exit status is 1 if anything differs. Node counts, and the order of cards with equal scores,
are not compared; where one card is asked for, it must be among those that DDS finds as good.
LIBDDS names our library, if it is not the release build.
"""

import random
import sys
from collections import Counter
from ctypes import Array, Structure, byref, c_char, c_int

from cases import random_play, random_question, random_size, random_table, random_trace, spoiled
from interface import (
    BOARDS, MAX_BOARDS, TABLE_DEAL, TABLE_DEALS, TRACES, Future, Futures, Info, ParLines, ParNumbers,
    ParTexts, ParWords, SolvedPlay, SolvedPlays, Table, Tables, run,
)


def plain(value):
    """A structure as lists, with each string cut at its end."""
    if isinstance(value, Structure):
        return [plain(getattr(value, name)) for name, _ in value._fields_]
    if isinstance(value, Array):
        return value.value if value._type_ is c_char else [plain(item) for item in value]
    return value


def listed(future):
    return list(zip(future.suits, future.ranks, future.equals, future.scores))[: future.cards]


def traced(solved):
    return solved.number, solved.tricks[: max(solved.number, 1)]


class Comparison:
    def __init__(self, dds, ours, seed):
        self.libraries, self.rng = (dds, ours), random.Random(seed)
        self.calls, self.codes, self.orders, self.differences = Counter(), Counter(), Counter(), 0

    def call(self, name, *arguments, read=lambda *outputs: list(map(plain, outputs)), read_on_error=False):
        """Each argument that is a type stands for an output. Returns DDS's outputs."""
        results = []
        for library in self.libraries:
            given = [argument() if isinstance(argument, type) else argument for argument in arguments]
            outputs = [made for made, argument in zip(given, arguments) if made is not argument]
            code = getattr(library, name)(*[byref(g) if g is not a else g for g, a in zip(given, arguments)])
            code = 1 if name in ["GetDDSInfo", "ErrorMessage"] else code
            results.append((code, read(*outputs) if code == 1 or read_on_error else None, outputs))
        self.calls[name] += 1
        self.codes[results[0][0]] += 1
        if results[0][:2] != results[1][:2]:
            self.differences += 1
            inputs = [plain(getattr(a, "_obj", a)) for a in arguments if not isinstance(a, type)]
            print(f"{name}{str(inputs)[:600]}\n  DDS:  {results[0][:2]}\n  ours: {results[1][:2]}")
        return results[0][2]

    def form(self, binary, pbn):
        is_pbn = self.rng.random() < 0.5
        return is_pbn, pbn if is_pbn else binary

    def reader(self, position, is_pbn, target, solutions, mode):
        """How to read an answer so that it does not depend on the order of equally good cards."""
        as_good, seen = Future(), []
        if solutions == 1:
            solve = self.libraries[0].SolveBoardPBN if is_pbn else self.libraries[0].SolveBoard
            solve(position, target, 2, mode, byref(as_good), 0)

        def read(future):
            cards = listed(future)
            seen.append(cards)
            if len(seen) == 2 and max(len(cards), as_good.cards) > 1:
                self.orders[seen[0] == seen[1]] += 1
            named = [card in listed(as_good) or card for card in cards] if solutions == 1 else sorted(cards)
            return future.scores[: max(future.cards, 1)], named

        return read

    def solve(self):
        (is_pbn, name), play = self.form("SolveBoard", "SolveBoardPBN"), random_play(self.rng)
        position, question = play.position(self.rng, is_pbn), random_question(self.rng, play)
        self.call(name, position, *question, Future, 0, read=self.reader(position, is_pbn, *question))
        if self.rng.random() < 0.2:
            question = *random_question(self.rng, play)[:2], 2
            # This gives DDS the table that mode 2 relies on.
            self.call(name, position, -1, 3, 1, Future, 0, read=self.reader(position, is_pbn, -1, 3, 1))
            self.call(name, position, *question, Future, 0, read=self.reader(position, is_pbn, *question))

    def refuse(self):
        is_pbn, name = self.form("SolveBoard", "SolveBoardPBN")
        position, *question, thread = spoiled(self.rng, is_pbn)
        self.call(name, position, *question, Future, thread, read=lambda future: None)

    def solve_many(self):
        name = self.rng.choice(["SolveAllBoards", "SolveAllChunks", "SolveAllChunksPBN", "SolveAllChunksBin"])
        is_pbn = not name.endswith("Bin")
        boards, readers = BOARDS[is_pbn](self.rng.randint(1, 6)), []
        for at in range(boards.count):
            play = random_play(self.rng)
            position, question = play.position(self.rng, is_pbn), random_question(self.rng, play)
            if self.rng.random() < 0.05 and at == 0:
                question = question[0], 4, question[2]
            boards.items[at], (boards.target[at], boards.solutions[at], boards.mode[at]) = position, question
            readers.append(self.reader(position, is_pbn, *question))
        if self.rng.random() < 0.03:
            boards.count = MAX_BOARDS + 1
        chunk = [] if name == "SolveAllBoards" else [self.rng.choice([0, *range(1, 20)])]
        self.call(
            name, byref(boards), Futures, *chunk, read_on_error=True,
            read=lambda solved: (solved.count, [read(future) for read, future in zip(readers, solved.items)]),
        )

    def table_deal(self, is_pbn):
        # With one card a hand, DDS searches a position that it has not set up.
        play = random_play(self.rng, max(2, random_size(self.rng) - self.rng.randrange(3)), on_table=0)
        is_bad = is_pbn and self.rng.random() < 0.02
        return TABLE_DEAL[is_pbn](b"AK.. Q.." if is_bad else play.cards(self.rng, is_pbn))

    def table(self):
        is_pbn, name = self.form("CalcDDtable", "CalcDDtablePBN")
        deal, vulnerable = self.table_deal(is_pbn), self.rng.randrange(4)
        if self.rng.random() < 0.6:
            self.call(name, deal, Table)
        elif is_pbn:
            self.call("CalcParPBN", deal, Table, vulnerable, ParLines)
        else:
            self.call("CalcPar", deal, vulnerable, Table, ParLines)

    def tables(self):
        is_pbn, name = self.form("CalcAllTables", "CalcAllTablesPBN")
        deals, chance = TABLE_DEALS[is_pbn](self.rng.randint(1, 3)), self.rng.choice([0, 0, 0.3, 0.8])
        left_out = (c_int * 5)(*[self.rng.random() < chance for _ in range(5)])
        if chance == 0 and self.rng.random() < 0.1:
            deals.count = 41
        for at in range(deals.count):
            deals.items[at] = self.table_deal(is_pbn)
        self.call(
            name, byref(deals), self.rng.randint(-1, 4), left_out, Tables, ParLines * 40,
            read=lambda tables, pars: (tables.count, [*map(plain, tables.items[:4] + pars[:4])]),
        )

    def par(self):
        table, dealer, vulnerable = byref(random_table(self.rng)), self.rng.randrange(4), self.rng.randrange(4)

        def used(par):
            return par.score, par.number, plain(par.contracts)[: par.number]

        self.call("Par", table, ParLines, vulnerable)
        self.call("DealerPar", table, ParWords, dealer, vulnerable, read=used)
        self.call("SidesPar", table, ParWords * 2, vulnerable, read=lambda pars: [*map(used, pars)])
        [par] = self.call("DealerParBin", table, ParNumbers, dealer, vulnerable, read=used)
        [pars] = self.call("SidesParBin", table, ParNumbers * 2, vulnerable, read=lambda pars: [*map(used, pars)])
        self.call("ConvertToDealerTextFormat", byref(par), c_char * 80)
        # For a board passed out, DDS does not set `equal`.
        self.call("ConvertToSidesTextFormat", byref(pars), ParTexts, read=lambda texts: plain(texts)[: 1 + (pars[0].score != 0)])

    def analyse(self):
        (is_pbn, name), play = self.form("AnalysePlayBin", "AnalysePlayPBN"), random_play(self.rng)
        position, thread = play.position(self.rng, is_pbn), self.rng.choice([*[0] * 50, -1])
        self.call(name, position, random_trace(self.rng, play, is_pbn), SolvedPlay, thread, read=traced)

    def analyse_many(self):
        (is_pbn, name), count = self.form("AnalyseAllPlaysBin", "AnalyseAllPlaysPBN"), self.rng.randint(1, 4)
        boards, traces = BOARDS[is_pbn](count), TRACES[is_pbn](count + (self.rng.random() < 0.03))
        for at in range(count):
            play = random_play(self.rng)
            boards.items[at], traces.items[at] = play.position(self.rng, is_pbn), random_trace(self.rng, play, is_pbn)
        self.call(
            name, byref(boards), byref(traces), SolvedPlays, 1, read_on_error=True,
            read=lambda solved: (solved.count, [*map(traced, solved.items[:count])]),
        )

    def settings(self):
        self.call("ErrorMessage", self.rng.choice([*range(-20, 3), *range(-105, -97), -201, -202, -301]), c_char * 80)
        self.call("SetThreading", self.rng.randint(-1, 9))
        self.call("SetThreading", self.rng.choice([0, 5, 5]))
        threads = self.rng.randint(-1, 4)
        name, *arguments = self.rng.choice([("SetMaxThreads", threads), ("SetResources", self.rng.choice([0, 40, 500]), threads)])
        for call, given in [("FreeMemory", []), (name, arguments)]:
            self.calls[call] += 1
            for library in self.libraries:
                getattr(library, call)(*given)
        self.call("GetDDSInfo", Info, read=lambda i: (i.version[:], i.version_text, i.system, i.bits, i.cores, i.threading, i.threads))


KINDS = {"solve": 600, "refuse": 150, "solve_many": 60, "table": 60, "tables": 20, "par": 60, "analyse": 150, "analyse_many": 30, "settings": 4}


def main(dds, ours):
    calls, seed = (int(sys.argv[at]) if len(sys.argv) > at else usual for at, usual in [(1, 20_000), (2, 1)])
    comparison, kinds = Comparison(dds, ours, seed), sys.argv[3:] or list(KINDS)
    while comparison.calls.total() < calls:
        getattr(comparison, comparison.rng.choices(kinds, [KINDS[kind] for kind in kinds])[0])()
    print(", ".join(f"{name} {count}" for name, count in sorted(comparison.calls.items())))
    print("Return codes:", ", ".join(f"{code} ({count})" for code, count in sorted(comparison.codes.items(), reverse=True)))
    print(f"{comparison.orders[True]} of {comparison.orders.total()} answers with a choice of cards have DDS's order.")
    print(f"{comparison.calls.total()} calls to {len(comparison.calls)} functions: {comparison.differences} differences")
    return int(comparison.differences > 0)


if __name__ == "__main__":
    run(main)
