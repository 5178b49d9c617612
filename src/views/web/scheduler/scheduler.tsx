import { type ReactElement, useEffect, useState } from "react";
import type { Game, Scenario } from "../../../core/game.js";
import { DISCIPLINES } from "../../../engine/disciplines/disciplines.js";
import { decodeScenario } from "../../../engine/state/scenario-data.js";
import { BUILT_IN_GAMES } from "../../../games/index.js";
import { CHALLENGES, PUZZLES, TARGET_ONLY } from "../../../tools/explore/puzzles.js";
import { Button } from "../page/button.js";
import { Header } from "../page/panels/header.js";
import { PUZZLES_PATH } from "../protocol.js";
import { keepSolved, readSolved } from "./solved.js";
import { Workbench } from "./workbench.js";
import "./scheduler.css";

const FREE_PLAY = {
  title: "Free play",
  task: "Choose any board and any discipline, and try to break it.",
  disciplines: [...DISCIPLINES, TARGET_ONLY],
};

/** The built-in scenarios that `PUZZLES` names, each with its game. */
type Boards = Readonly<Record<string, { game: Game; scenario: Scenario }>>;

async function loadBoards(puzzles: object | undefined): Promise<Boards> {
  const boards = Object.entries(puzzles ?? (await (await fetch(PUZZLES_PATH)).json())).map(async ([name, encoded]) => {
    const scenario = decodeScenario(encoded);
    return [name, { scenario, game: (await BUILT_IN_GAMES[scenario.game]()).game }];
  });
  return Object.fromEntries(await Promise.all(boards));
}

export function SchedulerLink(): ReactElement {
  return (
    <a className="button" href="#scheduler">
      Be the scheduler
    </a>
  );
}

/** It needs no session. `puzzles` are encoded scenarios by name; without them, it asks the server. */
export function SchedulerPage({ puzzles, home }: { puzzles?: object; home?: string }): ReactElement {
  const [boards, setBoards] = useState<Boards>();
  useEffect(() => void loadBoards(puzzles).then(setBoards), [puzzles]);
  return (
    <>
      <Header title="Be the scheduler" home={home} />
      {boards ? <Challenges boards={boards} /> : <p className="waiting">Loading...</p>}
    </>
  );
}

function Challenges({ boards }: { boards: Boards }): ReactElement {
  const [solved, setSolved] = useState(readSolved);
  const [index, setIndex] = useState(() => [...CHALLENGES, FREE_PLAY].findIndex(({ title }) => !solved.has(title)));
  const [chosenBoard, chooseBoard] = useState(PUZZLES[0]);
  const [chosenDiscipline, chooseDiscipline] = useState("");
  const challenge = CHALLENGES.at(index);
  const { title, task, disciplines } = challenge ?? FREE_PLAY;
  const board = challenge?.board ?? chosenBoard;
  const discipline = disciplines.find(({ name }) => name === chosenDiscipline) ?? disciplines[0];
  return (
    <main className="scheduler column scrolls">
      <nav className="row wraps" aria-label="Challenges">
        {[...CHALLENGES, FREE_PLAY].map((each, at) => (
          <Button key={each.title} title={each.title} aria-current={at === index} onClick={() => setIndex(at)}>
            {at < CHALLENGES.length && (
              <b className={solved.has(each.title) ? "solved" : ""}>{solved.has(each.title) ? "✓" : at + 1}</b>
            )}
            <span>{each.title}</span>
          </Button>
        ))}
      </nav>
      <section className="task" aria-label={title}>
        <p>{task}</p>
        <p className="row wraps">
          {challenge === undefined && (
            <select aria-label="Board" value={board} onChange={({ target }) => chooseBoard(target.value)}>
              {PUZZLES.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          Discipline:
          {disciplines.length === 1 ? (
            <b>{discipline.name}</b>
          ) : (
            disciplines.map(({ name }) => (
              <Button key={name} aria-pressed={name === discipline.name} onClick={() => chooseDiscipline(name)}>
                {name}
              </Button>
            ))
          )}
          <span className="soft">({discipline.summary})</span>
        </p>
      </section>
      <Workbench
        key={`${index} ${board} ${discipline.name}`}
        {...{ ...boards[board], discipline, challenge }}
        onSolved={() => setSolved(keepSolved([...solved, title]))}
        onNext={() => setIndex(index + 1)}
      />
    </main>
  );
}
