"""Runs one of Mesa's own example models, and prints its speed and each run's final metrics.

Usage: python mesa_models.py schelling|wolf-sheep RUNS SEED
"""

import json
import sys
import time

from mesa.examples.advanced.wolf_sheep.agents import GrassPatch, Sheep, Wolf
from mesa.examples.advanced.wolf_sheep.model import WolfSheep
from mesa.examples.basic.schelling.model import Schelling
from mesa.experimental.devs import ABMSimulator


def without_collecting(model):
    """Warren reads only the final metrics here, so Mesa is spared its collector's work in each step."""
    model.datacollector.collect = lambda _: None
    return model


def schelling(seed):
    model = without_collecting(Schelling(100, 100, homophily=0.6, radius=2, seed=seed))
    while model.running and model.steps < 20:
        model.step()
    return {"happy": model.happy / len(model.agents)}


def random_step(animal):
    animal.cell = animal.cell.neighborhood.select_random_cell()


def wolf_sheep(seed):
    Sheep.move = Wolf.move = random_step
    simulator = ABMSimulator()
    model = WolfSheep(100, 100, 2500, 500, grass_regrowth_time=10, seed=seed, simulator=simulator)
    without_collecting(model)
    # Grass regrows by events, so it is the simulator that must be advanced.
    simulator.run_for(100)
    kinds = model.agents_by_type
    grass = sum(patch.fully_grown for patch in kinds[GrassPatch])
    return {"sheep": len(kinds[Sheep]), "wolves": len(kinds[Wolf]), "grass": grass}


def main():
    play = {"schelling": schelling, "wolf-sheep": wolf_sheep}[sys.argv[1]]
    runs, seed = int(sys.argv[2]), int(sys.argv[3])
    began = time.perf_counter()
    finals = [play(seed * runs + run) for run in range(runs)]
    print(json.dumps({"runsPerSecond": runs / (time.perf_counter() - began), "finals": finals}))


main()
