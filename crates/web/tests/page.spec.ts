// The page by itself.

import { expect } from "@playwright/test";
import { RESULTS, SHALLOW, test } from "./rig.ts";

test("keys play a game, and after a reload its score and replay are there", async ({ game, site }) => {
  await game.open(site.address);
  const score = await game.losesAGame();
  expect(score).not.toBe("0");

  await game.reload();
  await game.choose("Scores");
  await game.sees(new RegExp(`Shallow[\\s\\S]*\\t${score}\\b`));
  await game.choose("Replays");
  await game.sees(/Shallow/);
});

test("a hidden tab pauses, and a reload offers the game again", async ({ game, site }) => {
  await game.open(site.address);
  await game.pausesAGame();
  await game.reload();
  await game.sees(/Resume game/);
});

test("the first key starts the sound, and no key scrolls or leaves", async ({ game, site, page }) => {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when): void {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) document.title = "Heard";
      start.apply(this, when);
    };
    addEventListener(
      "keydown",
      (event) => setTimeout(() => event.defaultPrevented || reportError(event.code)),
      true,
    );
  });
  await game.open(site.address);
  await game.choose("Play");
  for (const key of ["Tab", "Space", "PageDown", "End", "ArrowDown", "Slash", "Backspace"])
    await game.press(key);
  await expect(page).toHaveTitle("Heard");
  await expect(page.locator("canvas")).toBeFocused();
});

test("a screen reader is told what changes, and only that", async ({ game, site, page }) => {
  await game.open(site.address);
  await game.choose("Settings");
  await expect(page.locator("#news[aria-live]")).toContainText(/^Settings\nAccessibility\n/);
  await game.selects("Music");
  await expect(page.locator("#news")).toContainText(/^Music: 7\nHow loud/);
  await game.press("Escape");
  await expect(page.locator("#news")).toContainText(/^Stackwell\nSettings: /);
});

test("a browser that asks for less motion gets no flashes or shakes", async ({ game, site, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open(site.address);
  await game.choose("Settings");
  await game.choose("Accessibility");
  await game.sees(/Flashes and motion: Off/);
});

test("full screen follows the browser", async ({ game, site, page }) => {
  const fills = () => page.evaluate(() => document.fullscreenElement !== null);
  await game.open(site.address);
  await game.choose("Settings");
  await game.choose("Full screen");
  await expect.poll(fills).toBe(true);
  await page.evaluate(() => document.exitFullscreen());
  await game.sees(/Full screen: Off/);
  await game.press("Enter");
  await expect.poll(fills).toBe(true);
  await game.reload();
  await game.choose("Settings");
  await game.sees(/Full screen: Off/);
});

test("keys are named as the browser says, before any is pressed", async ({ game, site, page }) => {
  await page.addInitScript(() => {
    const layout = new Map(Object.entries({ KeyZ: "w", KeyX: "x" }));
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => layout } });
  });
  await game.open(site.address);
  await game.press("Enter");
  await game.sees(/^Turn: W X$/m);
});

test("the CPU plays with no threads, among moving scenery", async ({ game, site, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.open(site.address);
  await game.choose("Local match");
  await game.choose("Played by");
  await game.choose("Start");
  await game.plays(async () => {}, /^Beginner.*LJ65[\s\S]*^Score: [1-9]/m);
});

test("a gamepad works the menus", async ({ game, site, page }) => {
  await game.open(site.address);
  const pad = await page.evaluateHandle(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    const axes = [0, 0, 0, 0];
    const pad = {
      id: "Test pad",
      index: 0,
      connected: true,
      mapping: "standard",
      timestamp: 0,
      axes,
      buttons,
    };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
    dispatchEvent(new Event("gamepadconnected"));
    return pad;
  });
  await game.sees(/Gamepad connected/);
  await pad.evaluate((pad) => Object.assign(pad.buttons[13], { pressed: true, value: 1 }));
  await game.sees(/^Selected: (?!Play:)/m);
});

test("it fetches the bot's weights apart from the game, and can read them", async ({ game, site, page }) => {
  const asked = page.waitForRequest(/stackwell-build-\w+\.json$/);
  await game.open(site.address);
  const weights = (await asked).url();
  const styles = await page.evaluate(async (weights): Promise<string[]> => {
    const text = await (await fetch(weights)).text();
    (await import(weights.replace(/json$/, "js"))).supplyWeights(text);
    return Object.keys(JSON.parse(text));
  }, weights);
  expect(styles).toEqual(["attack", "chains", "combos", "fours", "spins", "survive"]);
});

test("the editor, practice and the other screens open", async ({ game, site }) => {
  await game.open(site.address);
  const lines = (await game.sees(/^Selected: Play: .*\n([\s\S]*^Settings): /m))[1].split("\n");
  const rows = lines.map((line) => line.split(":")[0]);
  expect(rows).toEqual(["Choose game", "Journey", "Versus", "Practice", "Records", "Settings"]);
  expect(await game.text()).not.toMatch(/^Quit$/m);
  for (const row of [...rows, "Invent a game", "Local match", "Online", "Scores", "Replays", "Open"]) {
    await game.choose(row);
    await game.sees(new RegExp(`^${row}\n`));
    await game.goesHome();
  }
});

test.describe("on a phone", () => {
  const [width, height] = [360, 640];
  test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

  test("taps work the menus, and two thumbs play at once", async ({ game, site, page }) => {
    await game.open(site.address);
    await game.drop("shallow.toml", SHALLOW);
    await game.choose("Shallow");
    await game.sees(/Selected: Start/);
    await game.taps(width / 2, 74);
    await game.sees(/^Hold$/m);

    // One thumb rests on a turn throughout, while the other taps Drop.
    const session = await page.context().newCDPSession(page);
    const resting = { id: 1, x: width * 0.85, y: height * 0.87 };
    const tapping = { id: 2, x: width * 0.25, y: height * 0.78 };
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting] });
    const [, score] = await game.plays(async () => {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting, tapping] });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [tapping] });
    }, RESULTS);
    expect(score).not.toBe("0");
  });
});
