"""Reads an input. Exit code 42 says that it is valid; any other ending refuses it."""
import re
import sys

first, *grid = sys.stdin.read().splitlines()
if not re.fullmatch(r"\d+ \d+", first):
    sys.exit("The first line must hold the number of rows and of columns.")
rows, columns = map(int, first.split())
if not (2 <= rows <= 100 and 2 <= columns <= 100):
    sys.exit("There must be from 2 to 100 rows and columns.")
if len(grid) != rows:
    sys.exit(f"There must be {rows} rows, not {len(grid)}.")
for number, line in enumerate(grid, 2):
    if not re.fullmatch(f"[1-9]{{{columns}}}", line):
        sys.exit(f"Line {number} must hold {columns} digits from 1 to 9.")
sys.exit(42)
