"""The race as a Mesa 3 model. Usage: python mesa_race.py RUNS SEED"""

import json
import sys
import time
from collections import Counter

from mesa import Model
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid


class Runner(CellAgent):
    def __init__(self, model, name, cell):
        super().__init__(model)
        self.name = name
        self.cell = cell
        self.carrots = 0
        self.target = None

    def can_enter(self, cell):
        if cell is self.model.mountain and not self.carrots:
            return False
        return self.name == "M" or cell.is_empty

    def choose(self):
        cells = [cell for cell in self.cell.neighborhood if self.can_enter(cell)]
        self.target = self.random.choice(cells) if cells else None

    def move(self):
        model, target = self.model, self.target
        if model.winner or self.cell is None or target is None or not self.can_enter(target):
            return
        for victim in target.agents:
            self.carrots += victim.carrots
            victim.remove()
        self.cell = target
        if target in model.carrots and not self.carrots:
            model.carrots.remove(target)
            self.carrots = 1
        if target is model.mountain:
            model.winner = self.name


class Race(Model):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((5, 5), torus=False, random=self.random)
        self.mountain, *cells = self.random.sample(self.grid.all_cells.cells, 7)
        self.carrots = set(cells[4:])
        self.winner = None
        for name, cell in zip("BDTM", cells):
            Runner(self, name, cell)

    def step(self):
        self.agents.do("choose")
        self.agents.shuffle_do("move")
        if self.steps % 3 == 0:
            self.mountain = self.vacant_cell()
        self.running = self.winner is None and self.steps < 10_000

    def vacant_cell(self):
        while True:
            cell = self.grid.all_cells.select_random_cell()
            if cell.is_empty and cell is not self.mountain and cell not in self.carrots:
                return cell


runs, seed = map(int, sys.argv[1:])
counts = Counter()
began = time.perf_counter()
for run in range(runs):
    race = Race(seed * runs + run)
    race.run_model()
    counts[race.winner or "timeout"] += 1
print(json.dumps({"counts": counts, "runsPerSecond": runs / (time.perf_counter() - began)}))
