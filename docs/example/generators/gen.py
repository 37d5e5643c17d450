"""Prints one input. All chance must come from the seed, so that one seed always gives one input."""
import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
random.seed(seed)
grid = [[random.choice("1112") for _ in range(size)] for _ in range(size)]

# Two thick banks with gaps at opposite ends make every quickest route turn back, which catches both wrong solutions.
thickness = size // 5
for top, gap in ((thickness, size - size // 3), (3 * thickness, size // 3)):
    gap += random.randint(-1, 1)
    for row in range(top, top + thickness):
        grid[row] = [grid[row][column] if column == gap else "9" for column in range(size)]

print(size, size)
for row in grid:
    print("".join(row))
