"""The checker. It is given the input, the solution's output and a folder for messages, and reads the student's output."""
import re
import sys

input_file, answer_file, feedback = sys.argv[1:4]
rows, columns, *grid = open(input_file).read().split()
quickest = int(open(answer_file).readline())


def reject(message):
    """The student sees teammessage.txt, so it must not give the answer away."""
    with open(feedback + "teammessage.txt", "w") as file:
        file.write(message)
    sys.exit(43)


# An output may hold anything. A checker that crashes on one gives no verdict.
words = sys.stdin.read().split()
if len(words) < 3 or len(words) % 2 == 0 or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
    reject("The output must be the minutes, and then a row and a column for each square.")
claimed, *numbers = map(int, words)
route = list(zip(numbers[::2], numbers[1::2]))

if route[0] != (1, 1) or route[-1] != (int(rows), int(columns)):
    reject("The route must lead from the top left square to the bottom right one.")
minutes = 0
for before, (row, column) in zip(route, route[1:]):
    if not (1 <= row <= int(rows) and 1 <= column <= int(columns)):
        reject(f"The square {row} {column} is outside the marsh.")
    if abs(row - before[0]) + abs(column - before[1]) != 1:
        reject(f"The square {row} {column} is not next to the one before it.")
    minutes += int(grid[row - 1][column - 1])
if minutes != claimed:
    reject(f"Your route takes {minutes} minutes, not {claimed}.")
if minutes > quickest:
    reject(f"Your route takes {minutes} minutes, and there is a quicker one.")
sys.exit(42)
