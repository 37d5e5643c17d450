# The graded testcases, made from the installation's secret. Sizes are the longer side of a maze.
- { name: small, points: 20, personal: false, style: random, cases: 200, minSize: 5, maxSize: 6 }
- { name: corners, points: 30, personal: true, style: corners, cases: 200, minSize: 5, maxSize: 9 }
- { name: large, points: 50, personal: true, style: random, cases: 200, minSize: 8, maxSize: 9 }
