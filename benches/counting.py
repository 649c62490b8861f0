"""The counting loop that the benchmark `calls` also runs in puz."""

import sys


def count(n: int) -> int:
    total = 0
    for i in range(1, n + 1):
        total = total + i * 3 % 7
    return total


print(count(int(sys.argv[1])))
