// What the first release left in localStorage.

import { expect } from "@playwright/test";
import { FILES, ITEMS, pathOf, setItems } from "./corpus.ts";
import { type Browser, test } from "./rig.ts";

async function oldItems({ page }: Browser): Promise<string[]> {
  return page.evaluate(() => Object.keys(localStorage).filter((item) => /^stackwell(-claim)?\//.test(item)));
}

async function isMigrated(game: Browser): Promise<void> {
  await expect.poll(() => oldItems(game)).toEqual([]);
  expect(await game.stored()).toEqual(FILES);
}

test("it all moves into the database once, though two tabs start together", async ({ game, site, tab }) => {
  const other = await tab();
  await setItems(game, site.address, ITEMS);
  await Promise.all([game.open(site.address), other.open(site.address)]);
  await isMigrated(game);
  await other.sees(/Resume game/);
  await other.page.close();

  await game.reload();
  await isMigrated(game);
  await game.choose("Replays");
  await game.sees(/Bars café: 2,326/);
  await game.goesHome();
  await game.goes("Practice", "Saved positions");
  await game.sees(/Position 1/);
  await game.goesHome();
  await game.choose("Settings");
  await game.sees(/Music: 5/);
  await game.goesHome();
  await game.choose("Resume game");
  await game.sees(/^Score: 118$/m);
});

test("a migration that fails or is cut off loses nothing", async ({ game, site, tab }) => {
  await setItems(game, site.address, ITEMS);
  const makeRoom = await (await tab()).limitsStorage(site.address, 1);
  await game.open(site.address);
  await game.sees(/storage is full/);
  await game.sees(/Resume game/);
  expect((await oldItems(game)).sort()).toEqual(Object.keys(ITEMS).sort());
  await game.crash();

  await makeRoom();
  const next = await tab();
  await next.open(site.address);
  await isMigrated(next);

  // As if it had stopped between saving the files and removing the items.
  await setItems(next, site.address, ITEMS);
  await next.open(site.address);
  await isMigrated(next);
});

test("what an old tab saves later is merged in", async ({ game, site, tab }) => {
  const [board, rules, playing] = [/jsonl$/, /^rules/, /^unfinished/].map(pathOf);
  const lease = `stackwell-claim/${playing}`;
  const old = await tab();
  await setItems(old, site.address, ITEMS);
  await old.page.evaluate((lease) => {
    const renew = (): void => localStorage.setItem(lease, String(Date.now()));
    renew();
    setInterval(renew, 1000);
  }, lease);
  await game.open(site.address);
  await expect.poll(async () => (await oldItems(game)).sort()).toEqual([lease, `stackwell/${playing}`]);
  expect(await game.text()).not.toMatch(/Resume game/);
  await game.goes("Settings", "Accessibility", "Flashes and motion");
  await game.goesHome();
  await expect.poll(async () => (await game.stored())["settings.toml"]).toMatch(/flash = false/);

  // Its files are gone, so it writes each afresh.
  const score = `\n${FILES[board]
    .trim()
    .split("\n")[0]
    .replace(/"name":"[^"]*"/, '"name":"Late"')}\n`;
  await setItems(old, site.address, {
    [`stackwell/${board}`]: score,
    [`stackwell/${rules}`]: 'extends = "nes"\nname = "Late"\n',
    "stackwell/settings.toml": FILES["settings.toml"].replace("music = 5", "music = 2"),
    "stackwell/lessons.json": '{"version":1,"passed":["late"]}',
  });
  await old.page.evaluate((lease) => localStorage.removeItem(lease), lease);
  await game.sees(/Resume game/);
  await expect.poll(() => oldItems(game)).toEqual([]);
  const stored = await game.stored();
  expect(stored[board]).toBe(FILES[board] + score);
  expect(stored[rules]).toBe(FILES[rules]);
  expect(await game.stores(2, "rules/")).toContainEqual(expect.stringContaining("Late"));
  expect(stored["settings.toml"]).toMatch(/music = 2/);
  expect(stored["settings.toml"]).toMatch(/flash = false/);
  expect(JSON.parse(stored["lessons.json"]).passed.sort()).toEqual(["first-steps", "late"]);
});

test("with no database the old files are still shown, and left alone", async ({ game, site, page }) => {
  await setItems(game, site.address, ITEMS);
  await page.addInitScript("Object.defineProperty(window, 'indexedDB', { get() { throw Error() } })");
  await game.open(site.address);
  await game.choose("Replays");
  await game.sees(/Bars café/);
  expect((await oldItems(game)).sort()).toEqual(Object.keys(ITEMS).sort());
});
