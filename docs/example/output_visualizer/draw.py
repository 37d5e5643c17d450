"""The visualiser. It is called like the checker, and draws the student's route as teamimage.svg."""
import re
import sys

input_file, _, feedback = sys.argv[1:4]
rows, columns, *grid = open(input_file).read().split()
numbers = re.findall("[0-9]{1,9}", sys.stdin.read(200_000))[1:]

parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="480" viewBox="0.5 0.5 {columns} {rows}" shape-rendering="crispEdges">']
for row, line in enumerate(grid):
    for column, minutes in enumerate(line):
        shade = f"hsl(140, 25%, {100 - 7 * int(minutes)}%)"
        parts.append(f'<rect x="{column + 0.5}" y="{row + 0.5}" width="1" height="1" fill="{shade}"/>')
points = " ".join(f"{column},{row}" for row, column in zip(numbers[::2], numbers[1::2]))
parts.append(f'<polyline points="{points}" fill="none" stroke="orangered" stroke-width="0.3"/></svg>')

with open(feedback + "teamimage.svg", "w") as file:
    file.write("\n".join(parts))
