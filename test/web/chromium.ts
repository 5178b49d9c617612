import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, describe, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** Chromium takes only the last such list, so this one also holds what Playwright's must turn off. */
const UNWANTED_FEATURES = [
  // For each window these load pages of the browser's own, which take as much processor time as a test does.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
  // These use the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,Translate",
  // These upset Playwright.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
];
const args = ["--disable-gpu", ...OFFLINE, `--disable-features=${UNWANTED_FEATURES}`];

const executablePath =
  process.env.WARREN_CHROMIUM ??
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );
const MISSING = "There is no Chromium on PATH. Install one, or name it in WARREN_CHROMIUM.";
let launched: ReturnType<typeof chromium.launch> | undefined;

/** Tests that need a browser. Without one they are skipped, except in CI, where they fail. */
export function inChromium(title, tests) {
  const skipped = executablePath === undefined && process.env.CI !== "true";
  if (skipped) process.stderr.write(`Skipping the tests of ${title}. ${MISSING}\n`);
  describe.skipIf(skipped)(title, () => {
    afterAll(async () => (await launched)?.close());
    tests();
  });
}

/**
 * Opens a page, with storage of its own unless it is given a `context`. The test fails if the page logs an error,
 * throws, opens a dialog or asks another host for anything.
 */
export async function openPage(url, { context = undefined, ...options } = {}) {
  if (executablePath === undefined) throw new Error(MISSING);
  launched ??= chromium.launch({ executablePath, args });
  const own =
    context ??
    (await (
      await launched
    ).newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    }));
  const page = await own.newPage();
  const faults = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`A dialog: ${dialog.message()}`));
  const isOwn = (address) => address.startsWith(url.replace(/[?#].*/, "")) || address.startsWith("blob:");
  const isVisit = (request) => request.isNavigationRequest() && request.url().startsWith("file:");
  page.on(
    "request",
    (request) => isOwn(request.url()) || isVisit(request) || faults.push(`A request: ${request.url()}`),
  );
  onTestFinished(async () => {
    await (context ? page : own).close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}
