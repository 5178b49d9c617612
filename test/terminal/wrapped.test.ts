import { expect, test } from "vitest";
import { wrapped } from "../../src/views/terminal/wrapped.js";

test("long lines break between words and keep their indent, and the rest stay as they are", () => {
  expect(wrapped("Two   gaps\n\n  door 0: to the long hall\n", 14)).toBe(
    "Two   gaps\n\n  door 0: to\n  the long\n  hall\n",
  );
});
