import { type ReactElement, useEffect, useState } from "react";
import type { Game, Scenario } from "../../core/game.js";
import { DISCIPLINES } from "../../engine/locking/disciplines.js";
import { CHALLENGES, PUZZLES, TARGET_ONLY } from "../../explore/puzzles.js";
import { BUILT_IN_GAMES } from "../../games/index.js";
import { Workbench } from "./workbench.js";
import "./scheduler.css";

const FREE_PLAY = {
  title: "Free play",
  task: "Choose any board and any discipline, and try to break it.",
  disciplines: [...DISCIPLINES, TARGET_ONLY],
};

/** "Be the scheduler". `scenarios` holds the built-in ones that `PUZZLES` names. It needs no server and no session. */
export function Scheduler({ scenarios }: { scenarios: Readonly<Record<string, Scenario>> }): ReactElement {
  const [game, setGame] = useState<Game>();
  const [index, setIndex] = useState(0);
  const [solved, setSolved] = useState<ReadonlySet<number>>(new Set());
  const [chosen, choose] = useState({ board: PUZZLES[0], discipline: "" });
  const challenge = CHALLENGES.at(index);
  const { title, task, disciplines } = challenge ?? FREE_PLAY;
  const board = challenge?.board ?? chosen.board;
  const scenario = scenarios[board];
  const discipline = disciplines.find(({ name }) => name === chosen.discipline) ?? disciplines[0];
  useEffect(() => {
    void BUILT_IN_GAMES[scenario.game]().then((loaded) => setGame(loaded.game));
  }, [scenario.game]);
  if (game === undefined) return <p className="waiting">Loading...</p>;

  return (
    <main className="scheduler scrolls">
      <nav aria-label="Challenges">
        {[...CHALLENGES, FREE_PLAY].map((each, at) => (
          <button
            type="button"
            key={each.title}
            title={each.title}
            aria-current={at === index}
            onClick={() => setIndex(at)}
          >
            {at < CHALLENGES.length && (
              <b className={solved.has(at) ? "solved" : ""}>{solved.has(at) ? "✓" : at + 1}</b>
            )}
            <span>{each.title}</span>
          </button>
        ))}
      </nav>
      <section className="task" aria-label={title}>
        <p>{task}</p>
        <p className="choices">
          {challenge === undefined && (
            <select
              aria-label="Board"
              value={board}
              onChange={({ target }) => choose({ ...chosen, board: target.value })}
            >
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
              <button
                type="button"
                key={name}
                aria-pressed={name === discipline.name}
                onClick={() => choose({ ...chosen, discipline: name })}
              >
                {name}
              </button>
            ))
          )}
          <span>({discipline.summary})</span>
        </p>
      </section>
      <Workbench
        key={`${index} ${board} ${discipline.name}`}
        {...{ game, scenario, discipline, challenge }}
        onSolved={() => setSolved(new Set(solved).add(index))}
        onNext={() => setIndex(index + 1)}
      />
    </main>
  );
}
