import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { builtInScenarios } from "../../src/scenario/built-in.js";
import { percent } from "../../src/tools/stress/text/figures.js";
import { scratch, warrenJson } from "../support/warren.js";
import { inChromium, openPage } from "../web/chromium.js";
import { expectInSight } from "../web/driver.js";
import { editing } from "./serve.js";

const VAULT = `version: 1
game: maze
exit: gate
rooms: [ cell, yard, hall, # west
  # east
  chapel ]
doors:
  - { from: cell, to: yard }
  - locked: true
    # the way out
    name: gate
    from: yard
    to: outside
creatures:
  - { name: Robin, kind: player, room: cell }
`;

async function openEditor(path, file) {
  const { url } = await editing(file, path(), ["--runs", 10]);
  return working(await openPage(url), path, file);
}

/** Tabs of one browser profile, which share what it stores. An error in any of them fails the test. */
async function profile() {
  const blank = await openPage("about:blank");
  const context = await blank.context().browser().newContext({ reducedMotion: "reduce" });
  const errors = [];
  context.on("weberror", (thrown) => errors.push(thrown.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return async (url, path, file) => {
    const tab = working(await context.newPage(), path, file);
    await tab.page.goto(url);
    await tab.page.locator(".board").waitFor();
    return tab;
  };
}

/** A page of the editor, and short ways to work it. */
function working(page, path, file) {
  const thing = (name) => page.locator(".board").getByRole("button", { name, exact: true });
  const card = (name) => page.locator(`.finding[aria-label="${name}"]:not(.stale)`);
  // At a corner, where nothing stands.
  const clickRoom = (name) => thing(name).click({ position: { x: 9, y: 9 } });
  return {
    page,
    thing,
    shows: (name, text) => card(name).getByText(text).first().waitFor(),
    clickRoom,
    async rename(from, to) {
      await clickRoom(from);
      await page.getByLabel("Name").fill(to);
      await page.keyboard.press("Enter");
      await thing(to).waitFor();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async drag(from, to) {
      const { x, y, width, height } = await thing(from).boundingBox();
      await page.mouse.move(x + width / 2, y + height / 3);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
    },
    async save() {
      await page.keyboard.press("Control+s");
      await page.getByText("Saved", { exact: true }).waitFor();
      return readFileSync(path(file), "utf8");
    },
  };
}

inChromium("the editor", () => {
  test("a level with a lock, a follower and a route is built from nothing, won and saved", async () => {
    const path = scratch();
    const { page, thing, shows, clickRoom, press, drag, save } = await openEditor(path, "new.yaml");
    await shows("Verdict", "Winnable");

    // With the keyboard: a hall below the yard and a kitchen beside it, then the way out.
    await press("ArrowRight", "ArrowRight", "r", "ArrowDown");
    await thing("hall").waitFor();
    await press("ArrowLeft");
    await thing("kitchen").waitFor();
    await press("e", "Enter");
    await thing("cook").waitFor();

    // With the mouse: a lock, and a guard who walks between the yard and the hall.
    await press("l");
    await page.locator(".board .viewport .exit-sign").click();
    await shows("Verdict", "Unwinnable");
    await shows("Win rate", "Win rate 0.0%");
    await press("g");
    await clickRoom("hall");
    await thing("jailer").waitFor();
    await press("w");
    await clickRoom("yard");
    await page.getByRole("button", { name: "Remove stop 2, yard" }).waitFor();
    await press("k");
    await clickRoom("hall");
    await thing("brass key").waitFor();
    await press("Escape");
    const cell = await thing("cell").boundingBox();
    await drag("cook", [cell.x + 20, cell.y + 20]);
    await expect.poll(() => page.getByLabel("Room", { exact: true }).inputValue()).toBe("#0");
    await shows("Verdict", /^Winnable/);
    expect(await page.locator(".walk").getAttribute("d")).toMatch(/^M/);

    await shows("Win rate", '"planner"');
    await page.getByRole("button", { name: "Compare: with the tactician" }).click();
    await shows("Win rate", /With the tactician: .* That is /);

    await press("F4");
    const commands = ["lead cook", "go yard", "go hall", "take brass", "go yard", "unlock gate", "go gate"];
    for (const command of commands) {
      await page.getByRole("textbox").fill(command);
      await press("Enter");
    }
    await page
      .getByText(/rescued/)
      .first()
      .waitFor();
    await press("F4");

    expect(await save()).toBe(`version: 1
game: maze
exit: gate

rooms:
  - { name: cell, at: [0, 0] }
  - { name: yard, at: [1, 0] }
  - { name: hall, at: [1, 1] }
  - { name: kitchen, at: [0, 1] }

doors:
  - { from: cell, to: yard }
  - { name: gate, from: yard, to: outside, locked: true }
  - { from: yard, to: hall }
  - { from: hall, to: kitchen }

keys:
  - { name: brass key, room: hall, opens: gate }

creatures:
  - { name: Robin, kind: player, room: cell }
  - { name: cook, kind: escapee, room: cell }
  - { name: jailer, kind: guard, room: hall, route: [hall, yard] }
`);
    const [checked] = await warrenJson(["check", path("new.yaml"), "--seed", 1, "--runs", 0]);
    expect(checked.verdict).toBe("winnable");
    await shows("Verdict", checked.reason);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Export" }).click(),
    ]);
    await download.saveAs(path(download.suggestedFilename()));
    const exported = await openPage(pathToFileURL(path("new.html")).href);
    await exported.getByText("You are in the cell").waitFor();
  });

  test("a missing next level is missed until it is made, and a guard's effect is measured with no edit", async () => {
    const path = scratch();
    path("museum.yaml", `${readFileSync("examples/museum.yaml")}next: annexe.yaml\n`);
    const { page, shows } = await openEditor(path, "museum.yaml");
    await shows("Next level", "there is no file");
    path("annexe.yaml", readFileSync("examples/museum.yaml"));
    await page.getByLabel("Next level").waitFor({ state: "detached" });
    const stress = ["stress", path("museum.yaml"), "--runs", 10, "--seed", 1, "--set", "creatures.Cole=none"];
    const [{ outcomes }] = await warrenJson([...stress, "--workers", 1]);
    await page.getByLabel("Selected").selectOption({ label: "Cole" });
    await page.getByRole("button", { name: "Compare: without Cole" }).click();
    await shows("Win rate", `Without Cole: ${percent(outcomes.won.rate)} over 10 runs. That is +`);
    expect(await page.locator(":focus").textContent()).toMatch(/^Without Cole/);
    await page.getByLabel("Selected").selectOption({ label: "staff door" });
    await shows("Win rate", "Compare: staff door unlocked");
    expect(await page.locator(".unsaved").count()).toBe(0);
  });

  test("the file stays the designer's, through a rename, a reload, a fault and a clash", async () => {
    const path = scratch();
    const original = `# My copy.\n${readFileSync(builtInScenarios().get("prison"), "utf8")}`;
    path("mine.yaml", original);
    const { page, thing, shows, clickRoom, press, rename, save } = await openEditor(path, "mine.yaml");
    await rename("laundry", "wash house");
    await page.reload();
    await thing("wash house").waitFor();
    const renamed = original.replaceAll("laundry", "wash house");
    expect(await save()).toBe(renamed);

    // A deletion says what went with it. The level has no player then, and can still be saved.
    await clickRoom("cell");
    await press("Delete");
    await page
      .getByRole("status")
      .getByText(/also deleted cell door, bent spoon and Ash/)
      .waitFor();
    await shows("Faults", "There is no player");
    expect(await save()).not.toContain("Ash");
    await press("Control+z");
    await thing("Ash").waitFor();
    expect(await save()).toBe(renamed);

    // A change from a text editor shows up, with its fault on the thing at fault.
    const theirs = renamed.replace("opens: main gate", "opens: mane gate");
    writeFileSync(path("mine.yaml"), theirs);
    await thing('great key. Fault: There is no door "mane gate". Did you mean "main gate"?').waitFor();

    await rename("pantry", "larder");
    writeFileSync(path("mine.yaml"), renamed);
    await press("Control+s");
    await page.getByRole("button", { name: "Load the file" }).click();
    expect(readFileSync(path("mine.yaml"), "utf8")).toBe(renamed);
    await thing("pantry").waitFor();
    await press("Control+z");
    await thing("larder").waitFor();
    expect(await save()).toBe(theirs.replaceAll("pantry", "larder"));

    // In half of a screen, the map, the text and the panel all fit.
    if (!(await page.locator(".source").isVisible())) await page.getByRole("button", { name: "Text" }).click();
    for (const width of [700, 960]) {
      await page.setViewportSize({ width, height: 800 });
      await expectInSight(page.locator(".board, .source, .panel-column"));
      expect((await page.locator(".board").boundingBox()).width).toBeGreaterThan(width / 2);
    }
  });

  test("two tabs and two files each keep their own work, and an untouched new file has none", async () => {
    const path = scratch();
    path("vault.yaml", VAULT);
    const open = await profile();
    const vault = await editing("vault.yaml", path(), ["--runs", 1]);
    const [closed, kept] = [await open(vault.url, path, "vault.yaml"), await open(vault.url, path, "vault.yaml")];
    await closed.rename("hall", "attic");
    await kept.rename("chapel", "crypt");
    await closed.page.close();
    expect(await kept.save()).toBe(VAULT.replace("chapel", "crypt"));
    await kept.page.getByRole("button", { name: "Open them" }).waitFor();
    await kept.page.close();

    // On one port, two files share the browser's storage.
    const serveInstead = async ({ child, url }, file) => {
      child.kill();
      await once(child, "exit");
      return editing(file, path(), ["--runs", 1, "--port", new URL(url).port]);
    };
    const fresh = await serveInstead(vault, "new.yaml");
    await (await open(fresh.url)).page.close();
    const again = await open(fresh.url);
    path("new.yaml", VAULT);
    await again.thing("hall").waitFor();
    expect(await again.page.getByText(/unsaved changes/i).count()).toBe(0);
    await again.page.close();

    const last = await open((await serveInstead(fresh, "vault.yaml")).url, path, "vault.yaml");
    await last.page.getByRole("button", { name: "Keep my version" }).click();
    expect(await last.save()).toBe(VAULT.replace("hall", "attic"));
  });

  test("text that is being typed is work, and belongs to its room wherever that moves", async () => {
    const path = scratch();
    path("vault.yaml", VAULT);
    const { page, thing, clickRoom, press, save } = await openEditor(path, "vault.yaml");
    const [name, description] = [page.getByLabel("Name"), page.getByLabel("Description")];
    await clickRoom("hall");
    await description.fill("Damp");
    await page.getByText("Unsaved", { exact: true }).waitFor();
    const theirs = VAULT.replace("[ cell", "[ attic, cell");
    path("vault.yaml", theirs);
    await thing("attic").waitFor();
    await page.keyboard.type(" and dark");
    expect(await save()).toBe(theirs.replace("hall", "{ name: hall, description: Damp and dark }"));
    await press("Escape", "Control+z", "Control+z");
    await thing("attic").waitFor({ state: "detached" });
    expect(await name.inputValue()).toBe("hall");

    await description.fill("Cold");
    await page.reload();
    await expect.poll(() => description.inputValue()).toBe("Cold");

    await name.fill("yard");
    await press("Control+s");
    await page.getByText('The name "yard" is not saved, but the rest is.').waitFor();
    await page.reload();
    await clickRoom("cell");
    await page.getByText("Unsaved", { exact: true }).waitFor();
    await page.getByRole("button", { name: "Show it" }).click();
    expect(await name.inputValue()).toBe("yard");
    await name.fill("yard 2");
    await press("Enter");
    await thing("yard 2").and(page.locator(":focus")).waitFor();
    expect(await save()).toBe(VAULT.replace("hall", "{ name: yard 2, description: Cold }"));
  });

  test("with site data blocked, the tools change what was clicked and nothing else", async () => {
    const path = scratch();
    path("vault.yaml", VAULT);
    const { page, thing, clickRoom, press, save } = await openEditor(path, "vault.yaml");
    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
      for (const name of ["request", "query"]) navigator.locks[name] = async () => refuse();
    });
    await page.reload();
    await clickRoom("hall");
    await press("Delete");
    await thing("hall").waitFor({ state: "detached" });
    await page.getByLabel("Selected").selectOption({ label: "gate" });
    await page.getByLabel("Locked").click();
    await clickRoom("cell");
    await press("d");
    await clickRoom("chapel");
    await clickRoom("yard");
    await thing("door from chapel to yard").waitFor({ state: "attached" });
    const changed = VAULT.replace(" hall,", "").replace(" locked: true", "");
    expect(await save()).toBe(changed.replace("creatures:", "  - from: chapel\n    to: yard\ncreatures:"));

    await press("Escape");
    await thing("Robin").click();
    await press("Delete");
    await page.getByRole("button", { name: "Choose the Player tool" }).click();
    await clickRoom("yard");
    await thing("Robin").waitFor();
  });
});
