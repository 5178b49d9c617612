import { afterEach, expect, test, vi } from "vitest";
import { Workspace } from "../../src/web/editor/page/workspace.js";

afterEach(() => vi.unstubAllGlobals());

const SAVED = "rooms: [a]\n";
const addRoom = (level) => level.add("room", { name: "b" });

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

function openTab(contents = SAVED, session = storage()) {
  vi.stubGlobal("sessionStorage", session);
  return new Workspace({ path: "/a.yaml", isJson: false, contents, start: SAVED }).open();
}

test("a new tab recovers unsaved work, and one undo gives all of it up", async () => {
  vi.stubGlobal("localStorage", storage());
  const closed = await openTab();
  await closed.edit(addRoom);
  await closed.edit(addRoom);
  const next = await openTab();
  expect([closed.isRecovered, next.isRecovered, next.state.text]).toEqual([false, true, closed.state.text]);
  await next.undo();
  expect(next.state.text).toBe(SAVED);
  expect((await openTab()).isRecovered).toBe(false);
});

test("a tab with nothing to save leaves a closed tab's work alone, and a newer file is asked about", async () => {
  vi.stubGlobal("localStorage", storage());
  const session = storage();
  await openTab(SAVED, session);
  const closed = await openTab();
  await closed.edit(addRoom);
  const theirs = "rooms: [z]\n";
  expect((await openTab(theirs, session)).state.text).toBe(theirs);
  expect((await openTab(theirs)).state).toMatchObject({ text: closed.state.text, clash: theirs });
});
