// The page keeps everything: through a full store, a second tab, a crash and a reload.

import { expect } from "@playwright/test";
import { type Browser, test } from "./rig.ts";

const FILL_LOCAL_STORAGE =
  "for (let n = 1 << 23; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}";

/** Draws a board with this queue and one filled cell, and stays in the board's editor. */
async function paints(game: Browser, queue: string): Promise<void> {
  await game.goes("Practice", "Edit a board", "Draw");
  for (const key of ["Enter", "Escape", "ArrowDown", "ArrowDown"]) await game.press(key);
  await game.sees(/^Selected: Queue/m);
  await game.page.keyboard.type(queue);
  await game.sees(new RegExp(`Queue: ${queue}`));
}

test("with storage forbidden the game plays, and says so", async ({ game, site, page }) => {
  for (const name of ["indexedDB", "localStorage"])
    await page.addInitScript(`Object.defineProperty(window, "${name}", { get() { throw Error() } })`);
  await game.open(site.address);
  await game.sees(/store nothing/);
  await game.losesAGame();
});

test("the browser is asked to keep the files after a game, not during one", async ({ game, site, page }) => {
  await page.addInitScript("navigator.storage.persist = async () => Boolean(document.title = 'Asked')");
  await game.open(site.address);
  await game.pausesAGame();
  await game.stores(1, "unfinished/");
  await expect(page).toHaveTitle("Stackwell");
  await game.reload();
  await game.losesAGame();
  await expect(page).toHaveTitle("Asked");
});

test("a full store loses nothing, even by a reload, once there is room", async ({ game, site, page }) => {
  const makeRoom = await game.limitsStorage(site.address, 1);
  await game.open(site.address);
  const first = await game.losesAGame();
  // Elsewhere it is said for a few seconds only.
  await game.goesHome();
  await game.sees(/storage is full/);

  const warnings: string[] = [];
  page.on("dialog", (dialog) => {
    warnings.push(dialog.type());
    return dialog.accept();
  });
  await game.reload();
  expect(warnings).toEqual(["beforeunload"]);
  const second = await game.losesAGame();
  expect(await game.stored()).toEqual({});

  await game.goesHome();
  await game.sees(/storage is full/);
  await makeRoom();
  await game.stores(2, "replays/");
  await game.stores(0, "unfinished/");
  await game.sees(/^(?![\s\S]*storage is full)/);
  await game.reload();
  expect(warnings).toHaveLength(1);
  await game.choose("Scores");
  for (const score of [first, second]) await game.sees(new RegExp(`Shallow[\\s\\S]*\\t${score}\\b`));
});

test("deleting gets past a full store, but the end of a game waits", async ({ game, site, page }) => {
  await game.open(site.address);
  await game.pausesAGame();
  await game.choose("Save for later");
  await game.losesAGame();
  await game.stores(1, "replays/");
  await game.goesHome();
  const makeRoom = await game.limitsStorage(site.address, 1);
  // The browser goes by the room that it last found, for up to half a minute.
  await game.goes("Settings", "Countdown");
  await game.repeats(() => game.press("Enter"), /storage is full/);
  await game.goesHome();
  await game.choose("Resume game");
  await game.pause();
  await game.choose("Leave game");
  await game.goesHome();
  await game.choose("Replays");
  await game.selects("Shallow");
  await page.keyboard.press("m");
  await game.goes("Delete", "Delete both");
  await game.stores(0, "replays/");
  await game.stores(1, "unfinished/");

  await makeRoom();
  await game.stores(1, "replays/");
  await game.stores(0, "unfinished/");
  // The first start makes the list of replays again, and the second reads it.
  for (const _ of [1, 2]) {
    await game.reload();
    await game.choose("Replays");
    await game.sees(/^Replays\nSelected: LJ65.* in .*\n(?!Shallow|.*Unreadable)/m);
  }
});

test("a later release's upgrade is not blocked, and the tab goes on saving", async ({ game, site, page }) => {
  await game.open(site.address);
  await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const request = indexedDB.open("stackwell", 2);
        request.onsuccess = () => resolve(request.result.close());
        request.onblocked = () => reject(new Error("blocked"));
      }),
  );
  await game.losesAGame();
  await game.stores(1, "replays/");
});

test.describe("two tabs", () => {
  for (const isFull of [false, true]) {
    const when = isFull ? "while neither can see the other's" : "one after the other";
    test(`both save Position 1 ${when}, and both are kept`, async ({ game, site, tab }) => {
      const makeRoom = isFull ? await game.limitsStorage(site.address, 1) : undefined;
      const tabs = { TIO: game, SZL: await tab() };
      for (const [queue, player] of Object.entries(tabs)) {
        await player.open(site.address);
        await paints(player, queue);
        await player.choose("Save position");
        await player.sees(/Name: Position 1/);
      }
      for (const player of Object.values(tabs)) {
        await player.choose("Save");
        await player.sees(/^Edit the board$/m);
      }
      await makeRoom?.();
      const positions = (await game.stores(2, "positions/")).map((file) => JSON.parse(file));
      expect(positions.map((it) => it.name)).toEqual(["Position 1", "Position 2"]);
      expect(positions[0].setup.start.queue).not.toEqual(positions[1].setup.start.queue);
    });
  }

  test("both finish games, and each sees both", async ({ game, site, tab }) => {
    const tabs = [game, await tab()];
    for (const player of tabs) await player.open(site.address);
    const scores = [await tabs[0].losesAGame(), await tabs[1].losesAGame()];
    await game.stores(2, "replays/");
    for (const player of tabs) {
      await player.goesHome();
      await player.choose("Scores");
      for (const score of scores) await player.sees(new RegExp(`Shallow[\\s\\S]*\\t${score}\\b`));
    }
  });

  test("a description saved in one does not end the other's paused game", async ({ game, site, tab }) => {
    await game.open(site.address);
    await game.drop("broad.toml", new TextEncoder().encode('extends = "modern"\nname = "Broad"\n'));
    await game.goes("Broad", "Keep this game");
    await game.goesHome();
    const figures = await game.pausesAGame();

    const other = await tab();
    await other.open(site.address);
    await other.goes("Invent a game", "Broad", "Description");
    await other.sees(/Selected: Type/);
    await other.page.keyboard.type("Reworded\n");
    await other.choose("Save");
    await expect.poll(() => game.stores(1, "rules/")).toEqual([expect.stringContaining("Reworded")]);
    await game.resume();
    await game.sees(/Reloaded/);
    await game.pause();
    expect((await game.figures()).split(", T")[0]).toBe(figures.split(", T")[0]);
    await game.stores(0, "replays/");
  });
});

for (const where of ["address", "plain"] as const) {
  const host = where === "plain" ? "on plain http" : "with Web Locks";
  test(`${host}, a paused game is offered whole once its tab crashes`, async ({ game, site, tab }) => {
    await game.open(site[where]);
    expect(await game.page.evaluate(() => "locks" in navigator)).toBe(where !== "plain");
    await game.pausesAGame();
    await game.stores(1, "unfinished/");
    const other = await tab();
    await other.open(site[where]);
    expect(await other.text()).not.toMatch(/Resume game/);

    // The clock stands still in every tab, so no lease can run out.
    await other.page.clock.setFixedTime(Date.now());
    const score = (await game.figures()).split(", T")[0];
    await game.dropsUntil(new RegExp(`^(?!${score}$)Score: `, "m"));
    await game.pause();
    const figures = await game.figures();
    await game.crash();
    await other.choose("Resume game");
    expect(await other.figures()).toBe(figures);

    await other.crash();
    const last = await tab();
    await last.open(site[where]);
    await last.choose("Resume game");
    expect(await last.figures()).toBe(figures);
  });
}

test("a pause outlasts a crash that comes before the database has answered", async ({ game, site, tab }) => {
  await game.open(site.address);
  // A transaction that never ends holds up every other.
  await game.page.evaluate(() => {
    const request = indexedDB.open("stackwell");
    request.onsuccess = () => {
      const store = request.result.transaction("files", "readwrite").objectStore("files");
      const again = (): unknown => store.get("").addEventListener("success", again);
      again();
    };
  });
  const figures = await game.pausesAGame();
  await game.crash();
  const next = await tab();
  await next.open(site.address);
  await next.choose("Resume game");
  expect(await next.figures()).toBe(figures);
});

for (const isFull of [false, true]) {
  const where = isFull ? ", with no room in localStorage" : "";
  test(`a painted board and practice survive a reload${where}`, async ({ game, site, page }) => {
    if (isFull) await page.addInitScript(FILL_LOCAL_STORAGE);
    page.on("dialog", (dialog) => dialog.accept());
    await game.open(site.address);
    await paints(game, "TIO");
    await game.reload();
    await game.choose("Resume game");
    await game.sees(/Edit the board[\s\S]*Queue: TIO/);
    await game.choose("Play from here");
    // It is still running, so it is saved only as the page goes.
    const [, before] = await game.dropsUntil(/^Score: ([1-9]\d*)/m);
    await game.reload();
    await game.sees(/of practice/);
    await game.choose("Resume game");
    const [, after] = await game.sees(/^Score: (\d+)/m);
    expect(Number(after)).toBeGreaterThanOrEqual(Number(before));
  });
}
