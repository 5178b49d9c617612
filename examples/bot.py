"""Hunts the Wumpus: warren stress wumpus --bot "python3 examples/bot.py" """
import json
import sys

for line in sys.stdin:
    turn = json.loads(line)
    if turn["outcome"] is not None:
        continue  # The game is over. This line gets no answer, and the next starts a new game.
    if turn["command"] is None:  # The first line of a game.
        lairs, pitless, visits = set(range(1, 21)), set(), {}

    room, near, warnings = (turn["view"][key] for key in ("room", "tunnels", "warnings"))
    visits[room] = visits.get(room, 0) + 1
    pitless.add(room)
    if "draft" not in warnings:
        pitless.update(near)
    if "stench" in warnings:
        lairs = (lairs & set(near)) or set(near)  # If none is left, the Wumpus has moved.
    else:
        lairs = (lairs - set(near) - {room}) or set(range(1, 21))

    costs = {}
    for to in near:
        danger = (to not in pitless) + ("stench" in warnings and to in lairs)
        costs[to] = 6 * danger + visits.get(to, 0)  # Safe rooms first, until they have grown stale.

    best = min(costs, key=costs.get)
    if len(lairs) == 1 or (len(lairs) <= 3 and costs[best] >= 6):
        print("g", min(lairs), flush=True)  # Naming its room wins. Without the flush, Warren would wait in vain.
    else:
        print("m", best, flush=True)
