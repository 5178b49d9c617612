import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Workspace } from "../../src/games/maze/editor/page/workspace.js";
import { ROOT } from "../support/files.js";

const SAVED = "rooms: [a]\n";
const adding = (name) => (level) => level.add("room", { name });
const room = (id) => ({ sort: "room", id });
const fixture = (name) => JSON.parse(readFileSync(`${ROOT}/test/fixtures/browser/${name}.json`, "utf8"));

/** As in a browser, its items are its own keys. */
function storage(items = {}) {
  const methods = {
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  return Object.assign(Object.create(methods), items);
}

let held = [];
/** What the file holds. */
let file: string | null = SAVED;

beforeEach(() => {
  held = [];
  file = SAVED;
  const locks = {
    request: (name, use) => use(held.push({ name })),
    query: async () => ({ held }),
  };
  vi.stubGlobal("navigator", { locks });
  vi.stubGlobal("localStorage", storage());
  vi.stubGlobal("location", { search: "" });
  vi.stubGlobal("fetch", async (_, { body }) => {
    if (body && JSON.parse(body).base === file) file = JSON.parse(body).text;
    return Response.json(file);
  });
});
afterEach(() => vi.unstubAllGlobals());

async function openTab({ session = storage(), path = "/a.yaml", start = file ?? SAVED } = {}) {
  vi.stubGlobal("sessionStorage", session);
  const tab = await new Workspace({ path, isJson: false, contents: file, start }).open();
  const lock = held.at(-1);
  const close = () => {
    held = held.filter((other) => other !== lock);
  };
  const reload = () => {
    close();
    return openTab({ session, path });
  };
  return Object.assign(tab, { close, reload, session });
}

async function closedWith(...names) {
  const tabs = [];
  for (const _ of names) tabs.push(await openTab());
  for (const [i, tab] of tabs.entries()) await tab.edit(adding(names[i]));
  for (const tab of tabs) tab.close();
  return tabs.map(({ state }) => state.text);
}

const typeIn = (tab, thing, field, text) => tab.typeIn({ owner: tab.state.level.identityOf(thing), field }, text);

test("a new tab recovers unsaved work, and one undo gives all of it up", async () => {
  const closed = await openTab();
  await closed.edit(adding("b"));
  await closed.edit(adding("c"));
  typeIn(closed, room(0), "name", "d");
  closed.close();
  const next = await openTab();
  expect([closed.isRecovered, next.isRecovered]).toEqual([false, true]);
  expect(next.state.text).toBe("rooms: [d, { name: b }, { name: c }]\n");
  await next.undo();
  expect(next.state.text).toBe(SAVED);
  next.close();
  expect((await openTab()).isRecovered).toBe(false);
});

test("a tab with nothing to save leaves a closed tab's work alone, and a newer file is asked about", async () => {
  const idle = await openTab();
  const [text] = await closedWith("b");
  file = "rooms: [z]\n";
  expect((await idle.reload()).state).toMatchObject({ text: file, left: [{ text }] });
  expect((await openTab()).state).toMatchObject({ text, clash: file });
});

test("the work of several closed tabs is all kept, and opening one sets the present work aside", async () => {
  const texts = await closedWith("b", "c", "d");
  const tab = await openTab();
  const all = () => [tab.state, ...tab.state.left].map(({ text }) => text).sort();
  expect(all()).toEqual(texts);
  const [wanted] = tab.state.left;
  await tab.recover(wanted);
  expect([tab.state.text, all()]).toEqual([wanted.text, texts]);
  await tab.discard(tab.state.left[0]);
  expect(Object.keys(localStorage)).toHaveLength(2);
});

test("an open tab's work is its own, even against a duplicate of it or another file", async () => {
  const first = await openTab();
  await first.edit(adding("b"));
  expect((await openTab()).state).toMatchObject({ text: SAVED, left: [] });
  const duplicate = await openTab({ session: storage(first.session) });
  await duplicate.edit(adding("c"));
  await duplicate.save();
  first.close();
  expect((await openTab({ path: "/a.yaml.yaml" })).isRecovered).toBe(false);
  expect((await openTab()).state.text).toBe(first.state.text);
});

test("a reload leaves no second copy of the work", async () => {
  const tab = await openTab();
  typeIn(tab, room(0), "name", "b");
  const next = await (await tab.reload()).reload();
  expect(next.state).toMatchObject({ text: "rooms: [b]\n", left: [] });
  await next.save();
  expect(Object.keys(localStorage)).toEqual([]);
});

test.each(["editor-v1", "editor-v2"])("what %s stored opens, in a new tab and after a reload", async (name) => {
  const stored = fixture(name);
  const path = "/levels/vault.yaml";
  file = JSON.parse(stored.sessionStorage[path]).base;
  for (const session of [storage(), storage(stored.sessionStorage)]) {
    vi.stubGlobal("localStorage", storage(stored.localStorage));
    const tab = await openTab({ path, session });
    expect(tab.state).toMatchObject({ left: [], past: [file], clash: undefined });
    expect(tab.state.text).toBe(file.replace("chapel]", "chapel, { name: kitchen, at: [4, 1] }]"));
    expect(tab.state.typing.map(({ text }) => text)).toEqual(name === "editor-v2" ? ["yard"] : []);
  }
});

test("an untouched new level that version 1 stored is no work", async () => {
  const path = "/levels/new.yaml";
  const stored = fixture("editor-v1").localStorage;
  for (file of [null, SAVED]) {
    vi.stubGlobal("localStorage", storage(stored));
    const tab = await openTab({ path, start: file ?? JSON.parse(stored[path]).text });
    expect([tab.isRecovered, tab.state.clash, tab.state.left]).toEqual([false, undefined, []]);
  }
});

test("what cannot be read is left alone, and work that cannot be stored is at risk", async () => {
  const unreadable = { "/a.yaml": "{", "/a.yaml//1": '{"version":3,"text":"","past":[],"future":[]}' };
  const full = storage(unreadable);
  Object.getPrototypeOf(full).setItem = () => {
    throw new Error("There is no room.");
  };
  vi.stubGlobal("localStorage", full);
  const tab = await openTab();
  expect([tab.isRecovered, tab.isAtRisk]).toEqual([false, false]);
  typeIn(tab, room(0), "name", "b");
  expect([tab.isAtRisk, { ...localStorage }]).toEqual([true, unreadable]);
});

test.each([
  ["changes the same field", "rooms: [{ name: a, description: Theirs }]\n"],
  ["deletes the room", "rooms: [{ name: z, at: [5, 5] }]\n"],
  ["cannot be read", "rooms: [a\n"],
])("a file that %s during typing is asked about", async (_, theirs) => {
  const tab = await openTab();
  typeIn(tab, room(0), "description", "Mine");
  file = theirs;
  await tab.look();
  expect(tab.state).toMatchObject({ text: "rooms: [{ name: a, description: Mine }]\n", clash: theirs });
});

test("things with nothing to tell them apart keep their identities through a deletion and its undoing", async () => {
  file = "rooms: 3\n";
  const tab = await openTab();
  const seen = tab.state.level;
  const last = seen.identityOf(room(2));
  await tab.edit((level) => level.delete(room(0)));
  expect(tab.state.level.thingOf(last)).toEqual(room(1));
  await expect(tab.edit((level) => level.delete(room(1)), seen)).rejects.toThrow("nothing was done");
  await tab.undo();
  expect(tab.state.level.identities).toEqual(seen.identities);
});
