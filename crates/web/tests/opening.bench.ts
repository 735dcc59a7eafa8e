// How long the page's screens take to open, with no games stored and with 20,000. It asserts no time.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FILES, pathOf } from "./corpus.ts";
import { type Browser, test } from "./rig.ts";

const RUNS = 7;

/** Stores copies of one game, all on one leaderboard. */
async function fill(game: Browser, games: number): Promise<void> {
  const board = pathOf(/faithful\.jsonl$/);
  const score = JSON.parse(FILES[board].trim().split("\n")[0]);
  const info = board.slice(0, -1);
  const given = { games, board, info, score, files: FILES };
  await game.page.evaluate(async ({ games, board, info, score, files }) => {
    const request = indexedDB.open("stackwell");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction(["files", "index"], "readwrite");
    transaction.objectStore("index").clear();
    const store = transaction.objectStore("files");
    const bytes = (text: string): Uint8Array => Uint8Array.from(text, (it) => it.charCodeAt(0));
    const replay = bytes(files[`replays/${score.replay}.swr`]);
    let lines = "";
    for (let game = 0; game < games; game++) {
      const name = score.replay.slice(0, -8) + game.toString(16).padStart(8, "0");
      const figures = { ...score.figures, score: (game * 7919) % 100_000 };
      lines += `\n${JSON.stringify({ ...score, replay: name, date: score.date + game, figures })}\n`;
      store.put(replay, `replays/${name}.swr`);
    }
    if (games)
      for (const [path, text] of [
        [board, lines],
        [info, files[info]],
      ])
        store.put(bytes(text), path);
    // With no demo on the title, so that only the store differs from run to run.
    store.put(bytes("[display]\ndemo = false\n"), "settings.toml");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, given);
}

/** Notes each text of the screen, with the milliseconds since the last Enter or else since the page was asked for. */
function noteScreens(): void {
  const screens: [string, number][] = [];
  let since = 0;
  const enter = (event: KeyboardEvent): void => {
    if (event.key === "Enter") [since, screens.length] = [event.timeStamp, 0];
  };
  addEventListener("keydown", enter, true);
  const note = (): unknown =>
    screens.push([document.getElementById("words")?.textContent ?? "", performance.now() - since]);
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
  Object.assign(window, { screens });
}

async function timeTo(game: Browser, wanted: RegExp): Promise<number> {
  await game.sees(wanted);
  const screens: [string, number][] = await game.page.evaluate("screens");
  return screens.find(([text]) => wanted.test(text))?.[1] ?? Number.NaN;
}

for (const games of [0, 20_000]) {
  test(`${games} games`, async ({ playwright, launchOptions, viewport, site, tab }) => {
    // An ordinary profile, since a private one keeps its database in memory.
    const profile = mkdtempSync(join(tmpdir(), "stackwell-profile-"));
    const context = await playwright.chromium.launchPersistentContext(profile, {
      ...launchOptions,
      viewport,
    });
    const game = await tab(context.pages()[0]);
    await game.page.addInitScript(noteScreens);
    await game.open(site.address);
    await fill(game, games);
    // This start makes the index.
    await game.reload();
    const times: Record<string, number[]> = {};
    const time = async (screen: string, wanted: RegExp): Promise<void> => {
      times[screen] = [...(times[screen] ?? []), await timeTo(game, wanted)];
    };
    for (let run = 0; run < RUNS; run++) {
      await game.reload();
      await time("Title", /^Stackwell$/m);
      await game.choose("Scores");
      await time("Scores", /^Scores\n/);
      if (games) {
        await game.press("Enter");
        await time("Leaderboard", /^(?!Scores\n)[\s\S]*99,9/);
      }
      await game.goesHome();
      await game.choose("Replays");
      await time("Replays", /^Replays\n(?![\s\S]*\.\.\.)/);
    }
    for (const [screen, all] of Object.entries(times)) {
      const sorted = all.map(Math.round).sort((a, b) => a - b);
      console.log(`${screen}: median ${sorted[RUNS >> 1]} ms, from ${sorted[0]} to ${sorted[RUNS - 1]}`);
    }
    await context.close();
    rmSync(profile, { recursive: true });
  });
}
