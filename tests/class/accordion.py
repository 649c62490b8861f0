"""A right solution of the lab, in plain Python."""

from string import ascii_letters as LABELS


def can_go(row: list[str], place: int, far: int) -> bool:
    return far <= place < len(row) and (row[place][0] == row[place - far][0] or row[place][1] == row[place - far][1])


def find_valid_moves(table: list[str], length: int) -> str:
    return " ".join(f"{LABELS[place]}{far}" for place in range(length) for far in (1, 3) if can_go(table, place, far))


def play(table: list[str], sequence: str) -> list[str]:
    for word in sequence.split():
        place = LABELS.find(word[0])
        if word[1:] in ("1", "3") and can_go(table, place, int(word[1])):
            table[place - int(word[1])] = table.pop(place)
    return table
