"""A correct solution of the lab, with which puz checks that it can mark Python at all."""

from __future__ import annotations

from string import ascii_letters as LABELS


def can_move(table: list[str], pile: int, distance: int) -> bool:
    """Returns whether a pile's card has the suit or the rank of the one `distance` to its left."""
    return distance <= pile < len(table) and any(a == b for a, b in zip(table[pile], table[pile - distance]))


def find_valid_moves(table: list[str], length: int) -> str:
    moves = [(pile, distance) for pile in range(length) for distance in (1, 3)]
    return " ".join(f"{LABELS[pile]}{distance}" for pile, distance in moves if can_move(table, pile, distance))


def play(table: list[str], sequence: str) -> list[str]:
    for word in sequence.split():
        pile = LABELS.find(word[0])
        if word[1:] in ("1", "3") and can_move(table, pile, int(word[1])):
            table[pile - int(word[1])] = table.pop(pile)
    return table
