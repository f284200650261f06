"""Random arguments for DDS's functions, sound and unsound."""

import csv
from dataclasses import dataclass, field

from interface import CARDS, POSITION, ROOT, TRACE, Table

DECK = [(suit, rank) for suit in range(4) for rank in range(2, 15)]
RANKS = "..23456789TJQKA"


@dataclass
class Play:
    trump: int
    first: int
    hands: list
    trick: list = field(default_factory=list)

    def to_play(self):
        return self.hands[(self.first + len(self.trick)) % 4]

    def tricks_left(self):
        return len(self.to_play())

    def play_any(self, rng, revokes=0.0):
        hand = self.to_play()
        following = [card for card in hand if self.trick and card[0] == self.trick[0][0]]
        card = rng.choice(following if following and rng.random() >= revokes else hand)
        hand.remove(card)
        self.trick.append(card)
        if len(self.trick) == 4:
            best = max(self.trick, key=lambda card: (card[0] == self.trump, card[0] == self.trick[0][0], card[1]))
            self.first, self.trick = (self.first + self.trick.index(best)) % 4, []
        return card

    def cards(self, rng, is_pbn):
        if not is_pbn:
            return CARDS[0](*[tuple(sum(1 << r for s, r in hand if s == suit) for suit in range(4)) for hand in self.hands])
        start = rng.randrange(4)
        hands = [sorted(self.hands[(start + place) % 4], reverse=True) for place in range(4)]
        words = [".".join("".join(RANKS[r] for s, r in hand if s == suit) for suit in range(4)) for hand in hands]
        text = f"{'NESW'[start]}:{' '.join(words)}"
        return rng.choice([text, text, text, text.lower(), f' "{text}"', f"{text} \r\n"]).encode()

    def position(self, rng, is_pbn):
        suits, ranks = (tuple(card[part] for card in self.trick) for part in range(2))
        return POSITION[is_pbn](self.trump, self.first, suits, ranks, self.cards(rng, is_pbn))


def random_size(rng):
    """Most positions are late in the play, where both libraries are quick."""
    return rng.randint(9, 13) if rng.random() < 0.02 else rng.randint(1, 8)


def random_play(rng, size=None, on_table=None):
    size, deck = size or random_size(rng), rng.sample(DECK, 52)
    play = Play(rng.randrange(5), rng.randrange(4), [deck[seat * size :][:size] for seat in range(4)])
    for _ in range(rng.randrange(4) if on_table is None else on_table):
        play.play_any(rng, revokes=0.02)
    return play


def random_question(rng, play):
    """A target, solutions and mode. Mode 2 is left out, since it trusts the last call's table."""
    return rng.choice([-1, -1, 0, *[rng.randint(1, play.tricks_left())] * 2]), rng.randint(1, 3), rng.randrange(2)


def random_trace(rng, play, is_pbn):
    """Plays some of the cards, and now and then a wrong one."""
    left = sum(map(len, play.hands))
    cards = [play.play_any(rng, revokes=0.005) for _ in range(rng.choice([left, rng.randint(0, left)]))]
    if cards and rng.random() < 0.03:
        cards[rng.randrange(len(cards))] = rng.choice([*DECK, *[(0, 1)] * 20])
    if is_pbn:
        number = rng.choice([-1, 53]) if rng.random() < 0.02 else len(cards)
        return TRACE[1](number, "".join("SHDC"[suit] + RANKS[rank] for suit, rank in cards).encode())
    return TRACE[0](len(cards), *(tuple(card[part] for card in cards) for part in range(2)))


def spoiled(rng, is_pbn):
    """The arguments of SolveBoard, with one fault or two."""
    play = random_play(rng, rng.choice([2, 3, 5, 13]))
    numbers = dict(zip(["target", "solutions", "mode", "thread"], [*random_question(rng, play), 0]))
    on_table, faults = len(play.trick), rng.sample(range(12), rng.randint(1, 2))
    other = play.hands[(play.first + on_table + 1) % 4]
    if 0 in faults:
        play.to_play()[0] = other[0]
    if 1 in faults:
        other.append(play.to_play().pop())
    if 2 in faults:
        play.hands = rng.choice([[[]] * 4, [DECK[:14], DECK[13:27], DECK[26:40], DECK[38:]]])
    if 3 in faults:
        play.trick = [other[-1], *play.trick[1:]] if on_table else [(4, 5)]
    position = play.position(rng, is_pbn)
    if 4 in faults:
        position.trump = rng.choice([-1, 5])
    if 5 in faults:
        position.first = rng.choice([-1, 4])
    if 6 in faults:
        position.ranks[:] = rng.choice([(1, 0, 0), (15, 0, 0), (0, 7, 0), (7, 0, 7)])
    if 7 in faults and is_pbn:
        position.cards = b"X:" + position.cards[2:].lstrip(b"NESW")
    elif 7 in faults:
        position.cards[rng.randrange(4)][rng.randrange(4)] = rng.choice([1, 3, 1 << 15, 1 << 31])
    wrong = {"target": [-2, 14, len(other) + 2], "solutions": [0, 4], "mode": [-1, 3], "thread": [-1, 1000]}
    for fault, (name, values) in enumerate(wrong.items(), 8):
        if fault in faults:
            numbers[name] = rng.choice(values)
    return position, *numbers.values()


def solved_tables():
    for name in ["tables", "bench"]:
        with open(ROOT / f"bridge-dds/tests/{name}.tsv") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                tricks = [int(number) for number in row["tricks"].split()]
                yield [tricks[4 * strain :][:4] for strain in [3, 2, 1, 0, 4]]


SOLVED_TABLES = list(solved_tables())


def random_table(rng):
    """A real table, a made-up one, or one in which both sides make the highest contract."""
    kind, rows = rng.randrange(4), [list(row) for row in rng.choice(SOLVED_TABLES)]
    if kind == 1:
        spread = rng.choice([1, 3, 5])
        shares = [rng.randint(7 - spread, 6 + spread) for _ in range(5)]
        rows = [[(13 - share if seat % 2 else share) + rng.randint(-2, 1) for seat in range(4)] for share in shares]
    elif kind == 2:
        row = max(rows, key=max)
        row[(row.index(max(row)) + rng.choice([1, 3])) % 4] = max(row) - rng.choice([0, 0, 1, 2])
    elif kind == 3:
        most = rng.randint(6, 13)
        rows = [[rng.randint(most - 4, most) for _ in range(4)] for _ in range(5)]
    return Table(tuple(map(tuple, rows)))
