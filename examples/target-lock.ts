// A discipline that looks safe and is not. To see why:
//   warren explore pounce --locking target --load examples/target-lock.ts
import { defineDiscipline } from "warren-sim";

export default defineDiscipline({
  name: "target",
  summary: "lock only the square that you move to",
  steps: ({ target }) => [{ lock: target }, "check", "apply", { unlock: target }],
});
