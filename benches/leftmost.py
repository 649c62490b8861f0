"""Plays whole decks by the leftmost move, in plain Python, and prints the mean score.

`leftmost.py DEALS all` lists the moves and takes the first, as the script does.
`leftmost.py DEALS first` stops looking when it has found one.
"""

import random
import sys


def moves(row: list[str], only_first: bool) -> list[tuple[int, int]]:
    """Returns the legal moves from left to right, each as the indices of a card and its target."""
    found = []
    for place, card in enumerate(row):
        for onto in (place - 1, place - 3):
            if onto >= 0 and (card[0] == row[onto][0] or card[1] == row[onto][1]):
                found.append((place, onto))
                if only_first:
                    return found
    return found


def play(seed: int, only_first: bool) -> int:
    """Plays one shuffled deck until no move is left, and returns the number of piles."""
    row = [suit + rank for suit in "CDHS" for rank in "123456789TJQK"]
    random.Random(seed).shuffle(row)
    while found := moves(row, only_first):
        place, onto = found[0]
        row[onto] = row.pop(place)
    return len(row)


deals = int(sys.argv[1])
print(sum(play(seed, sys.argv[2] == "first") for seed in range(deals)) / deals)
