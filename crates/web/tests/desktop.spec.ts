// The page and the desktop game together.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./rig.ts";

/** The result that a replay file records, which is its last chunk. See docs/reference/stored-files.md. */
function recordedResult(file: Buffer): { digest: number } {
  let at = 8;
  while (file[at] !== "E".charCodeAt(0)) at += 9 + file.readUInt32LE(at + 1);
  return JSON.parse(inflateRawSync(file.subarray(at + 5, -4)).toString());
}

test("a desktop replay gives the same digest here", async ({ game, site, page, terminal }) => {
  terminal.start("play", "modern");
  await terminal.plays(async () => {
    for (const key of ["x", "Left", "Space"]) await terminal.press(key);
  }, /Play again/i);
  const folder = join(terminal.home, "replays");
  const file = readFileSync(join(folder, readdirSync(folder)[0]));
  const recorded = recordedResult(file);
  expect(recorded.digest).toBeGreaterThan(0);

  await game.open(site.address);
  const module = site.address + readdirSync(site.folder).find((name) => /^stackwell-.*\.js$/.test(name));
  const played = await page.evaluate(
    async ([module, bytes]): Promise<string> => (await import(module)).replaySummary(new Uint8Array(bytes)),
    [module, [...file]] as const,
  );
  expect(JSON.parse(played)).toEqual(recorded);

  await game.drop("desktop.swr", file);
  await game.sees(/Modern/);
  expect(await game.text()).not.toMatch(/differently/);
});

test("a browser plays a terminal through serve", async ({ game, site, terminal }) => {
  terminal.start("room", "--server", site.address, "--game", "modern", "--name", "Desk");
  const [code] = await terminal.sees(/\b[0-9A-Z]{5}-[0-9A-Z]{5}\b/);
  await game.open(`${site.address}#join=${code}`);
  await game.sees(/Desk: Modern, Not ready/);
  await game.choose("Ready");
  await terminal.sees(/They are ready/);
  await terminal.press("Enter");

  await terminal.dropsUntil(/Player \d+ wins/i);
  await game.sees(/You win[\s\S]*Wins: 1 - 0[\s\S]*The replay is saved/);

  await game.choose("Rematch");
  await terminal.sees(/They are ready/);
  await terminal.press("Enter");
  await game.dropsUntil(/Desk wins[\s\S]*Wins: 1 - 1/);
  await terminal.sees(/You win/i);
});

test("a link from the page opens in a page and on the desktop", async ({ game, site, page, terminal }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.open(site.address);
  await game.drop(
    "wide.toml",
    new TextEncoder().encode('extends = "modern"\nname = "Broad"\n[well]\nwidth = 12'),
  );
  await game.choose("Broad");
  await game.choose("Share link");
  const copied = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain(`${site.address}#rules=1.`);
  const link = await copied();

  await page.goto("about:blank");
  await game.open(link);
  await game.sees(/Broad\nSelected: Start/);
  await game.open(link.slice(0, -9));
  await game.sees(/cut short/);
  terminal.start("open", link);
  await terminal.sees(/Broad[\s\S]*Start/i);
});
