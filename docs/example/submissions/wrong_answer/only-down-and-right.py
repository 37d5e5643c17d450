"""A wrong solution: it finds the quickest of the routes that never go up or left."""
rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]

best = {(0, 0): (0, [(0, 0)])}
for row in range(rows):
    for column in range(columns):
        before = [best[square] for square in ((row - 1, column), (row, column - 1)) if square in best]
        if before:
            minutes, route = min(before)
            best[row, column] = (minutes + int(grid[row][column]), route + [(row, column)])

minutes, route = best[rows - 1, columns - 1]
print(minutes)
for row, column in route:
    print(row + 1, column + 1)
