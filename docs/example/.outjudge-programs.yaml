mistakes:
  fewest-steps: It counts steps, as a breadth-first search does. A route with more steps can be quicker.
  only-down-and-right: It goes only down and right. A quickest route may also go up or left.
