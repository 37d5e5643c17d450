"""The solution: reads an input and prints a right output."""
import heapq

rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
goal = (rows - 1, columns - 1)

came_from = {}
queue = [(0, (0, 0), None)]
while goal not in came_from:
    minutes, square, previous = heapq.heappop(queue)
    if square in came_from:
        continue
    came_from[square] = previous
    row, column = square
    for r, c in ((row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)):
        if 0 <= r < rows and 0 <= c < columns:
            heapq.heappush(queue, (minutes + int(grid[r][c]), (r, c), square))

route = [goal]
while came_from[route[-1]]:
    route.append(came_from[route[-1]])
print(minutes)
for row, column in reversed(route):
    print(row + 1, column + 1)
