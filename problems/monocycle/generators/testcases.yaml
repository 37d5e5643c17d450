# The graded testcases, made from the installation's secret. Sizes are the longer side of a grid.
- { name: small, points: 20, personal: false, style: random, cases: 200, minSize: 7, maxSize: 9 }
- { name: corners, points: 30, personal: true, style: corners, cases: 200, minSize: 7, maxSize: 25 }
- { name: large, points: 50, personal: true, style: random, cases: 200, minSize: 18, maxSize: 25 }
