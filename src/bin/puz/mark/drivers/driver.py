"""Connects the questions of `puz mark` to a student's Python functions. It needs Python 3.7 or later.

It reads one question a line, with tabs between the fields, and prints one line for each. Its argument is
the student's file, or a folder that has accordion.py or dinosaurs.py. The classes and methods are the
assignment's, in camelCase or in snake_case.

To change it, save it as driver.py, edit it, and mark with `--with driver.py`. The usual reason is a Card
that it cannot construct: see `card`.
"""

from __future__ import annotations

import os
import re
import sys
from enum import EnumMeta
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

SUIT_LETTERS = "CDHS"
RANK_LETTERS = "123456789TJQK"
PLACEMENT_RULES = {
    "overlap": "doesPlacementOverlap",
    "consistent": "isPlacementConsistent",
    "dangerous": "isPlacementDangerous",
    "violates": "violatesObjective",
}
# With this many draws, a fair choice among 20 objectives misses one about once in 10^43 times.
DRAWS = 2000
# What Python says when a program expects Card objects, and has been given the cards as text.
CARD_ATTRIBUTE_ERROR = "(?i)'str' object has no attribute '.*(rank|suit)"


class Report(Exception):
    """An outcome that is reported in a sentence, which begins "fault: " or "cannot mark: "."""


class Student:
    """The student's module, which is run as far as it will go without a keyboard."""

    def __init__(self, game: str) -> None:
        path = os.path.abspath(sys.argv[1])
        if os.path.isdir(path):
            path = os.path.join(path, game + ".py")
        sys.path.insert(0, os.path.dirname(path))
        # The module gets its own name, by which `multiprocessing` and the student's other files find it.
        name = os.path.splitext(os.path.basename(path))[0]
        name = name if name.isidentifier() and name not in sys.modules else game
        self.module: Any = ModuleType(name)
        self.module.__file__ = path
        self.advice = ""
        sys.modules[name] = self.module
        try:
            SourceFileLoader(name, path).exec_module(self.module)
        except (EOFError, SystemExit):
            self.advice = ' The file stopped early: put its own game under `if __name__ == "__main__":`.'
        except ModuleNotFoundError as missing:
            raise Report(f"cannot mark: it imports {missing.name}, which is not installed") from None

    def find(self, name: str, owner: Any = None) -> Any:
        """Returns a class, function or method, from `owner` or else from the top of the module."""
        snake_case = re.sub("(?<=.)([A-Z])", r"_\1", name).lower()
        for place in (owner, self.module):
            for spelling in (name, snake_case):
                if hasattr(place, spelling):
                    return getattr(place, spelling)
        wanted = f"a class `{name}`" if name[0].isupper() else f"a function or method `{snake_case}`"
        raise Report(f"fault: The program needs {wanted}.{self.advice}")

    def lab(self) -> Any:
        """Returns a new object of the class that has the Accordion lab's methods, if a class has them."""
        for value in [getattr(self.module, "Accordion", None), *vars(self.module).values()]:
            if isinstance(value, type) and {"findValidMoves", "find_valid_moves"} & set(dir(value)):
                return value()
        return getattr(self.module, "Accordion", type(None))()


def card(student: Student, text: str) -> Any:
    """Makes one of the student's cards from text such as HK. With no class Card, a card is its text.

    CHANGE THIS if puz cannot construct your lab's Card, for example to `return student.module.Card(text)`.
    """
    card_class = getattr(student.module, "Card", str)
    scopes = {**vars(student.module), **vars(card_class)}
    suit = member(scopes.get("Suit"), SUIT_LETTERS, text[0])
    rank = member(scopes.get("Rank"), RANK_LETTERS, text[1])
    for arguments in ((text,), (rank, suit), (suit, rank)):
        try:
            return card_class(*arguments)
        except (TypeError, ValueError, KeyError, AttributeError, AssertionError):
            continue
    raise Report("cannot mark: puz cannot construct its Card; `--driver python` prints a driver that you can change")


def member(enum: Any, letters: str, letter: str) -> Any:
    """Returns the member of a Rank or Suit enum that stands for a letter. The game needs only that they differ."""
    is_enum = isinstance(enum, EnumMeta) and len(enum) >= len(letters)
    return list(enum)[letters.index(letter)] if is_enum else letter


def moves(student: Student, cards: list[str]) -> str:
    """Calls findValidMoves twice: on a list that is the table, and on one that has a spare entry."""

    def call(texts: list[str]) -> str:
        method = student.find("findValidMoves", student.lab())
        return str(method([card(student, text) for text in texts], len(cards)))

    answer = call(cards)
    try:
        again = call(cards + cards[-1:])
    except IndexError as thrown:
        again = describe(thrown)
    if set(again.split()) != set(answer.split()):
        raise Report(
            f"fault: findValidMoves must read only the first tableLength entries. With tableLength {len(cards)} "
            f'it gave "{answer}", but when the list had a spare entry it gave "{again}".'
        )
    return answer


def play(student: Student, cards: list[str], sequence: str) -> str:
    """Calls play, and returns the text of each card that is left, whether it is the same object or a copy."""

    def contents(made: Any) -> str:
        return repr(vars(made)) if hasattr(made, "__dict__") else repr(made)

    table = [card(student, text) for text in cards]
    by_identity = dict(zip(map(id, table), cards))
    by_contents = dict(zip(map(contents, table), cards))
    left = student.find("play", student.lab())(list(table), sequence)
    return " ".join(by_identity.get(id(one)) or by_contents.get(contents(one)) or str(one) for one in left)


def board_task(student: Student, task: str, connections: str, tiles: str, subject: str = "") -> str:
    """Answers a Dinosaurs question about a board."""
    game = student.find("Dinosaurs")(student.find("Objective")(connections, tiles, 1))
    if task == "on-board":
        return str(student.find("isPlacementOnBoard", game)(subject))
    if task == "solutions":
        return " ".join(student.find("getSolutions", game)())
    student.find("initializeBoardState", game)(tiles)
    if task in PLACEMENT_RULES:
        return str(student.find(PLACEMENT_RULES[task], game)(subject))
    location = student.find("Location")(int(subject[0]), int(subject[1]))
    if task == "candidates":
        return " ".join(student.find("findCandidatePlacements", game)(location))
    return name_of(student.find("getLocationState", game)(location))


def answer(student: Student, task: str, fields: list[str]) -> str:
    """Returns the answer to one question."""

    def method(class_name: str, name: str) -> Any:
        return student.find(name, getattr(student.module, class_name, None))

    if task == "moves":
        return moves(student, fields[0].split())
    if task == "play":
        return play(student, fields[0].split(), fields[1])
    if task == "to-char":
        return str(method("Orientation", "toChar")(getattr(student.find("Orientation"), fields[0])))
    if task == "to-orientation":
        return name_of(method("Tile", "placementToOrientation")(fields[0]))
    if task == "to-location":
        location = method("Tile", "placementToLocation")(fields[0])
        return f"{student.find('getX', location)()} {student.find('getY', location)()}"
    if task == "new-objective":
        draw = method("Objective", "newObjective")
        numbers = {student.find("getProblemNumber", draw(int(fields[0])))() for _ in range(DRAWS)}
        return " ".join(map(str, sorted(numbers)))
    return board_task(student, task, *fields)


def name_of(constant: Any) -> str:
    return str(getattr(constant, "name", constant))


def describe(thrown: BaseException) -> str:
    """Describes an exception, with the line of the student's own code that was running."""
    import traceback  # It is slow to load, and most programs never need it.

    frames = traceback.extract_tb(thrown.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(sys.path[0] + os.sep) and frame.filename != __file__]
    place = f", at {os.path.basename(own[-1].filename)}:{own[-1].lineno}" if own else ""
    return f"{type(thrown).__name__}: {thrown}{place}"


def main() -> None:
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    # The student's own printing and reading stay out of the questions and answers.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if sys.version_info >= (3, 14) and sys.platform == "linux":
        import multiprocessing

        # Its newer default needs a socket, which the sandbox may not allow.
        multiprocessing.set_start_method("fork")

    student = None
    for question in questions:
        task, *fields = question.rstrip("\n").split("\t")
        try:
            student = student or Student("accordion" if task in ("moves", "play") else "dinosaurs")
            line = answer(student, task, fields)
        except Report as report:
            line = f"!{report}"
        except (Exception, SystemExit) as thrown:  # noqa: BLE001 - whatever a student raises is the answer
            line = "!" + describe(thrown)
            if student and not hasattr(student.module, "Card") and re.match(CARD_ATTRIBUTE_ERROR, str(thrown)):
                line = "!cannot mark: it asks a card for its rank or suit, but has no class Card"
        print(re.sub("[\r\n]", " ", line), file=answers, flush=True)


if __name__ == "__main__":
    main()
