Dimension: (6, 4)
Wall: (2, 1); west
Wall: (2, 2); west
Wall: (2, 3); west
Wall: (4, 4); west
Wall: (4, 3); west
Wall: (4, 2); west
Wall: (5, 3); south
Wall: (6, 3); south
Beeper: (6, 4); 1
Karel: (1, 1); east
BeeperBag: INFINITE
Speed: 0.50
