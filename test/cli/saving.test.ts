import { appendFileSync, chmodSync, chownSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OutputFile, writeText } from "../../src/host/files.js";
import { scratch, warren } from "../support/warren.js";

const locks = createRequire(import.meta.url)("fs-native-extensions");
const textOf = (path) => readFileSync(path, "utf8");
const overwrite = { overwrite: true };

describe.runIf(process.getuid?.() === 0)("another user's file", () => {
  function shared() {
    const file = scratch();
    chmodSync(file(), 0o777);
    chownSync(file("level", "theirs"), 1001, 2000);
    chmodSync(file("level"), 0o660);
    return file;
  }

  function asColleague(action) {
    process.setegid(2000);
    process.seteuid(1002);
    try {
      action();
    } finally {
      process.seteuid(0);
      process.setegid(0);
    }
  }

  test.each([
    ["root", (action) => action()],
    ["a member of its group", asColleague],
  ])("keeps its owner, group and mode when %s saves it", (_, as) => {
    const file = shared();
    as(() => {
      const output = new OutputFile(file("level"), overwrite);
      output.replace("a long first try");
      output.replace("ours");
      output.close();
    });
    expect(statSync(file("level"))).toMatchObject({ uid: 1001, gid: 2000, mode: 0o100660 });
    expect([readdirSync(file()), textOf(file("level"))]).toEqual([["level"], "ours"]);
  });

  test("is put back if the writing is given up", () => {
    const file = shared();
    asColleague(() => {
      const output = new OutputFile(file("level"), overwrite);
      writeText(output.startDraft(), output.path, "half of something");
      output.close();
    });
    expect([readdirSync(file()), textOf(file("level"))]).toEqual([["level"], "theirs"]);
  });

  test("in a read-only folder is refused when it is opened, unless it is only added to", () => {
    const file = shared();
    chmodSync(file(), 0o755);
    asColleague(() => {
      for (const name of ["level", "new"])
        expect(() => new OutputFile(file(name), overwrite)).toThrow(`in its folder, ${file()}`);
      new OutputFile(file("level"), { ...overwrite, appends: true }).close();
    });
  });
});

describe("on a disk with no locks", () => {
  function twoWriters() {
    const spy = vi.spyOn(locks, "tryLock").mockImplementation(() => {
      throw Object.assign(new Error("no locks"), { code: "ENOLCK" });
    });
    const path = scratch()("out");
    const writers = [new OutputFile(path, overwrite), new OutputFile(path, overwrite)];
    spy.mockRestore();
    onTestFinished(() => {
      for (const writer of writers) writer.close();
    });
    return [path, ...writers];
  }

  test("rows are never mixed", () => {
    const [path, first, second] = twoWriters();
    first.append("a\n");
    expect(() => second.append("b\n")).toThrow("by another program");
    second.close();
    appendFileSync(path, "c\n");
    expect(() => first.append("a\n")).toThrow("by another program");
    expect(textOf(path)).toBe("a\nc\n");
  });

  test("a file that one writer has replaced is not replaced or added to by the other", () => {
    const [path, first, second] = twoWriters();
    second.replace("second");
    expect(() => first.replace("first")).toThrow("by another program");
    expect(() => first.append("first")).toThrow("by another program");
    expect(textOf(path)).toBe("second");
  });

  test("neither takes the other's draft for its own", () => {
    const [path, first, second] = twoWriters();
    writeText(first.startDraft(), path, "first");
    writeText(second.startDraft(), path, "second");
    expect(() => first.commitDraft()).toThrow("by another program");
    second.commitDraft();
    first.close();
    expect(textOf(path)).toBe("second");
  });
});

test("a finished test prints its summary again, and still overwrites no other file", async () => {
  const file = scratch();
  const args = ["stress", "race", "--runs", 30, "--workers", 1, "--checkpoint", file("c")];
  const withFiles = [...args, "--report", file("r.html"), "--series", file("s.csv"), "--out", file("rows.csv")];
  const first = await warren(withFiles);
  const report = textOf(file("r.html"));
  expect(await warren(withFiles)).toMatchObject({ status: 0, stdout: first.stdout });
  expect(textOf(file("r.html"))).toBe(report);

  const refused = { status: 2, stderr: expect.stringContaining("r.html exists already") };
  file("r.html", "mine");
  expect(await warren(withFiles)).toMatchObject(refused);
  file("c", "");
  expect(await warren([...args, "--report", file("r.html")])).toMatchObject({ ...refused, stdout: "" });
  expect(textOf(file("r.html"))).toBe("mine");
});
