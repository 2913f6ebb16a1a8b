"""Counting the arrangements of mines that fit a position, for exact probabilities.

Single numbers settle what they can. The remaining cells are grouped by the numbers that they touch,
and the groups split into independent `components`. A `sweep` counts each. `arrangements` combines
them with the cells beside no number, under the mine total. All of it is in integers until one final
division in `odds`, and none of it recurses.
"""
