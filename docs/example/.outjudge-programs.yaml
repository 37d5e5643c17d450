mistakes:
  fewest-steps: Your program probably counts steps, as a breadth-first search does. A route with more steps can be quicker.
  only-down-and-right: Your program probably goes only down and right. A quickest route may also go up or left.
