"""A wrong solution: a breadth-first search, which finds a route with the fewest steps."""
rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]

routes = {(0, 0): [(0, 0)]}
queue = [(0, 0)]
for row, column in queue:
    for r, c in ((row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)):
        if 0 <= r < rows and 0 <= c < columns and (r, c) not in routes:
            routes[r, c] = routes[row, column] + [(r, c)]
            queue.append((r, c))

route = routes[rows - 1, columns - 1]
print(sum(int(grid[row][column]) for row, column in route[1:]))
for row, column in route:
    print(row + 1, column + 1)
