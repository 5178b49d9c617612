import { type ReactElement, useState } from "react";
import { counted } from "../../../../core/words.js";
import { addressOf } from "../address.js";
import { Button } from "../button.js";
import { AskFirst } from "../play/careful.js";
import type { Entry } from "./saved-games.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The games that were begun and have not ended. */
export function InProgress({ entries, discard }: { entries: Entry[]; discard(id: string): void }): ReactElement {
  const [unwanted, setUnwanted] = useState<Entry>();
  return (
    <section className="in-progress" aria-label="Games in progress">
      <h2>Games in progress</h2>
      <ul>
        {entries.map((entry) => (
          <li key={entry.id} className="box row">
            <p>
              <b>{entry.name}</b>
              <span className="fine">{progressOf(entry)}</span>
              {entry.savedAtMs > 0 && <span className="fine">{WHEN.format(entry.savedAtMs)}</span>}
            </p>
            <a
              className="button primary"
              href={addressOf({ game: entry.id })}
              aria-label={`Continue ${entry.name}, ${progressOf(entry)}`}
            >
              Continue
            </a>
            <Button aria-label={`Discard ${entry.name}, ${progressOf(entry)}`} onClick={() => setUnwanted(entry)}>
              Discard
            </Button>
          </li>
        ))}
      </ul>
      {unwanted && (
        <AskFirst
          doubt={{
            question: `Discard this game of ${unwanted.name}?`,
            warning: `It has ${progressOf(unwanted)}, and cannot be brought back.`,
            yes: "Discard",
            proceed: () => discard(unwanted.id),
          }}
          done={() => setUnwanted(undefined)}
        />
      )}
    </section>
  );
}

function progressOf({ seed, as, steps, realtime }: Entry): string {
  const ticks = counted(steps.filter(({ kind }) => kind === "tick").length, "tick");
  return `seed ${seed}, ${ticks}${as === undefined ? "" : ` as ${as}`}${realtime ? " in real time" : ""}`;
}
