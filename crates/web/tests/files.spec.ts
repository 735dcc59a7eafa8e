// Files, links and long texts, in and out of the page.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, type FileChooser } from "@playwright/test";
import { FILES, ITEMS, setItems } from "./corpus.ts";
import { type Browser, type Files, PROGRAM, test } from "./rig.ts";

/** Far longer than the 2,000 characters at which `prompt()` cuts, since its comment does not compress. */
function longLink(address: string): string {
  const noise = createHash("shake256", { outputLength: 4000 }).digest("base64");
  const file = `extends = "modern"\nname = "Wordy"\n# ${noise}\n`;
  return `${address}#rules=1.${deflateSync(file).toString("base64url")}`;
}

async function backsUp(game: Browser, path: string): Promise<void> {
  const download = game.page.waitForEvent("download");
  await game.goes("Settings", "Back up everything");
  expect((await download).suggestedFilename()).toMatch(/^stackwell-.*\.zip$/);
  await (await download).saveAs(path);
}

async function opens(game: Browser, files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
  const chooser = game.page.waitForEvent("filechooser");
  await game.goes("Open", "Choose files");
  await (await chooser).setFiles(files);
}

test("a backup goes to a fresh browser, and by way of a desktop", async ({ game, site, tab, terminal }) => {
  await setItems(game, site.address, ITEMS);
  await game.open(site.address);
  await game.stores(Object.keys(FILES).length, "");
  // So that the replays have to be fetched.
  await game.reload();
  const [fromPage, fromDesktop] = ["page.zip", "desktop.zip"].map((name) => join(terminal.home, name));
  await backsUp(game, fromPage);
  const env = { STACKWELL_HOME: join(terminal.home, "data") };
  execFileSync(PROGRAM, ["restore", fromPage], { env });
  execFileSync(PROGRAM, ["backup", fromDesktop], { env });

  const restored: Files[] = [];
  for (const [address, backup] of [
    [site.plain, fromPage],
    [site.address, fromDesktop],
  ]) {
    const context = await game.page.context().browser()?.newContext();
    const fresh = await tab(await context?.newPage());
    await fresh.open(address);
    await opens(fresh, backup);
    await fresh.choose("Restore");
    await fresh.sees(/Added 5 replays, 5 scores, 1 position, 1 rule file, 1 unfinished game/);
    await fresh.stores(Object.keys(FILES).length, "");
    restored.push(await fresh.stored());
    await fresh.reload();
    await fresh.choose("Replays");
    await fresh.sees(/Bars café: 2,326/);
    await fresh.goesHome();
    await fresh.choose("Settings");
    await fresh.sees(/Music: 5/);
    await fresh.goesHome();
    await fresh.choose("Resume game");
    await fresh.sees(/^Score: 118$/m);
    await context?.close();
  }
  expect(Object.keys(restored[0]).sort()).toEqual(Object.keys(FILES).sort());
  expect(restored[1]).toEqual(restored[0]);
});

test("a rule file and its parent are chosen together, and a replay is saved", async ({
  game,
  site,
  page,
}) => {
  await game.open(site.address);
  const file = (name: string, text: string) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  await opens(game, [
    file("child.toml", 'extends = "parent.toml"\nname = "Child"'),
    file("parent.toml", 'extends = "modern"\nname = "Parent"\n[well]\nheight = 8'),
  ]);
  await game.goes("Child", "Start");
  await game.dropsUntil(/Play again/);
  const [stored] = await game.stores(1, "replays/");
  await game.reload();
  await game.choose("Replays");
  await game.sees(/Selected: Child/);
  await game.press("Backspace");
  const download = page.waitForEvent("download");
  await game.choose("Save as a file");
  expect(readFileSync(await (await download).path(), "latin1")).toBe(stored);
});

test("an opened link leaves the address bar", async ({ game, site, page }) => {
  await game.open(longLink(`${site.address}?from=chat`));
  await game.sees(/Wordy\nSelected: Start/);
  await expect(page).toHaveURL(`${site.address}?from=chat`);
  await game.reload();
  await game.sees(/^Stackwell$/m);
  await page.goto(longLink(`${site.address}?from=chat`));
  await game.sees(/Wordy\nSelected: Start/);
  await expect(page).toHaveURL(`${site.address}?from=chat`);
});

test("on plain http a long link is copied whole, or else shown whole", async ({ game, site, page, tab }) => {
  const reader = await tab();
  await reader.page.context().grantPermissions(["clipboard-read"], { origin: site.address });
  await reader.page.goto(`${site.address}icon.svg`);
  const copied = (): Promise<string> => reader.page.evaluate(() => navigator.clipboard.readText());
  await game.open(longLink(site.plain));
  await game.choose("Share link");
  await expect.poll(copied).toContain(`${site.plain}#`);
  const link = await copied();
  expect(link.length).toBeGreaterThan(4000);

  await page.evaluate("document.execCommand = () => false");
  await game.choose("Share link");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(link);
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.locator("canvas")).toBeFocused();
  await reader.open(link);
  await reader.sees(/Wordy\nSelected: Start/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a tap chooses files, and a long link is typed whole", async ({ game, site, page }) => {
    await game.open(site.address);
    await game.choose("Open");
    await game.sees(/Selected: Choose files/);
    const chooser = page.waitForEvent("filechooser");
    await game.taps(180, 74);
    expect((await chooser).isMultiple()).toBe(true);

    // Whatever is there already is replaced, though its row shows only the end of it.
    await game.press("ArrowDown");
    await game.sees(/Selected: Link/);
    await page.keyboard.type("a text that is too long for its row");
    await game.sees(/for its row/);
    // Keys have made the rows small again, until the next touch.
    await game.taps(180, 400);
    await game.sees(/^(?![\s\S]*Move: Up Down)/);
    await game.taps(180, 115);
    await page.getByRole("textbox", { name: "Link" }).fill(longLink(site.address));
    await page.getByRole("button", { name: "OK" }).tap();
    await game.sees(/Wordy\nSelected: Start/);
  });
});
