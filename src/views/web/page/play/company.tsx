import type { ReactElement } from "react";
import { waitingWords } from "../../../../match/waiting.js";
import { Button } from "../button.js";
import type { LiveRun } from "./use-stage.js";

/** Whose seat this is, and whom the game waits for. It keeps its place, so that nothing moves under the player. */
export function Company({ view: { status }, send }: LiveRun): ReactElement {
  const { seat, waitingFor, prompt } = status;
  const absent = waitingFor.filter(({ name, isAbsent }) => name !== seat && isAbsent);
  const sentences = [
    prompt === null && "You are out of the game.",
    waitingFor.some(({ name }) => name === seat) && "It is your move.",
    ...waitingWords(status),
  ];
  return (
    <section className="company bar row wraps" aria-label="Players">
      <p role="status">
        <b>You are {seat}.</b> {sentences.filter(Boolean).join(" ")}
      </p>
      {absent.map(({ seat: id, name }) => (
        <Button
          key={id}
          title={`Its behaviour plays ${name} until its page is opened`}
          onClick={() => send({ type: "handOver", seat: id })}
        >
          Go on without {name}
        </Button>
      ))}
    </section>
  );
}
