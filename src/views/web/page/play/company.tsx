import type { ReactElement } from "react";
import { listed } from "../../../../core/words.js";
import { Button } from "../button.js";
import type { LiveRun } from "./use-stage.js";

/** Whose seat this is, and whom the game waits for. It keeps its place, so that nothing moves under the player. */
export function Company({ view: { status }, send }: LiveRun): ReactElement {
  const { seat, waitingFor, prompt, realtime } = status;
  const others = waitingFor.filter(({ name, isBot }) => name !== seat && !(isBot && realtime));
  const absent = others.filter(({ isAbsent }) => isAbsent);
  const thinking = others.filter(({ isAbsent }) => !isAbsent).map(({ name }) => name);
  const sentences = [
    prompt === null && "You are out of the game.",
    waitingFor.some(({ name }) => name === seat) && "It is your move.",
    thinking.length > 0 && `Waiting for ${listed(thinking)} to move.`,
    absent.length > 0 && `Waiting for ${listed(absent.map(({ name }) => name))} to come.`,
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
