// Online rooms, as players meet them: interrupted, reloaded, and on any front end.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { proxyFor } from "./proxy.ts";
import { type Browser, PROGRAM, type Site, type Terminal, test } from "./rig.ts";

const CODE = /\b[0-9A-Z]{5}-[0-9A-Z]{5}\b/;
const IN_PLAY = /^(?![\s\S]*Selected: )(?![\s\S]*^(Ready|\d)$)[\s\S]*Menu: Esc/m;

/** The lobby's row for a player. */
const row = (name: string, state: string): RegExp =>
  new RegExp(`^(Selected: )?${name}\\b.*: .*${state}$`, "m");

/** Types over the name that a newcomer is offered. */
async function names(player: Browser, name: string): Promise<void> {
  await player.sees(/^Selected: Your name: Player \d\d$/m);
  await player.page.keyboard.type(name);
  await player.press("Enter");
  await player.sees(new RegExp(`^${name} \\(you\\)`, "m"));
}

/** Makes a room in the page, and returns its link. */
async function hosts(player: Browser, address: string, name: string): Promise<string> {
  await player.open(address);
  await player.goes("Online", "Make a room");
  await names(player, name);
  return `${address}#join=${(await player.sees(CODE))[0]}`;
}

async function joins(player: Browser, link: string, name: string): Promise<void> {
  await player.open(link);
  await names(player, name);
}

/** Makes a room in the terminal, and returns its link. */
async function deskHosts(terminal: Terminal, site: Site, ...words: string[]): Promise<string> {
  terminal.start("room", "--server", site.address, "--game", "modern", "--name", "Desk", ...words);
  return `${site.address}#join=${(await terminal.sees(CODE))[0]}`;
}

async function begins(game: Browser, terminal: Terminal): Promise<void> {
  await game.choose("Ready");
  await terminal.sees(/They are ready/);
  await terminal.press("Enter");
  await game.sees(IN_PLAY);
}

function replaysIn(home: string): string[] {
  const folder = join(home, "replays");
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".swr")) : [];
  return files.map((name) => join(folder, name));
}

/** How a replay ends, as the desktop game plays it through. */
function ending(path: string): string {
  return execFileSync(PROGRAM, ["replay", "verify", path], { encoding: "utf8" }).replace(path, "");
}

/** The page's one replay, as a file in `folder`. */
async function exported(player: Browser, folder: string): Promise<string> {
  const [replay] = await player.stores(1, "replays/");
  const path = join(folder, "page.swr");
  writeFileSync(path, Buffer.from(replay, "latin1"));
  return path;
}

test("a server that stops in mid-match leaves no winner", async ({ game, site, terminal, stranger }) => {
  const link = await deskHosts(terminal, site);
  await joins(game, link, "Ann");
  await begins(game, terminal);
  const watcher = await stranger();
  await watcher.open(site.address);
  await watcher.choose("Online");
  await watcher.selects("Code or link");
  await watcher.page.keyboard.type(link.slice(-11));
  await watcher.choose("Watch");
  await watcher.sees(IN_PLAY);
  await site.stop();

  for (const member of [game, terminal, watcher]) {
    await member.sees(/No result/i);
    expect(await member.text()).not.toMatch(/wins?$|You win|You lose/im);
  }
  await terminal.sees(/replay is saved/);
  for (const path of [await exported(game, terminal.home), ...replaysIn(terminal.home)])
    expect(ending(path)).not.toMatch(/\bwon\b/);
  await game.goesHome();
  await game.choose("Replays");
  await game.sees(/No result/);
});

test("a reload returns to the seat, the room and the match", async ({ game, site, terminal }) => {
  const link = await hosts(game, site.address, "Ann");
  await game.reload();
  await game.sees(new RegExp(`Room ${link.slice(-11)}[\\s\\S]*Ann \\(you\\)`));

  terminal.start("join", link, "--game", "modern", "--name", "Desk");
  await game.sees(row("Desk", "Not ready"));
  await begins(game, terminal);
  const [, score] = await game.repeats(() => game.press("Space"), /Score: ([1-9]\d*)/);
  await game.reload();
  await game.sees(IN_PLAY);
  await game.sees(/Score: [1-9]/);
  expect(Number((await game.sees(/Score: (\d+)/))[1])).toBeGreaterThanOrEqual(Number(score));

  await game.repeats(() => game.press("Space"), /Desk wins/);
  expect(await game.text()).not.toMatch(/connection|left the room/);
  await terminal.sees(/You win[\s\S]*replay is saved/i);
  expect(ending(await exported(game, terminal.home))).toBe(ending(replaysIn(terminal.home)[0]));

  await game.choose("Leave room");
  await game.sees(/^Stackwell$/m);
  await game.reload();
  await game.sees(/^Stackwell$/m);
});

test("links lead from room to room, and leave no ghost", async ({ game, site, page, terminal, stranger }) => {
  const first = await deskHosts(terminal, site);
  const second = await hosts(await stranger(), site.address, "Bob");
  await joins(game, first, "Ann");
  await game.choose("Ready");
  await terminal.sees(/They are ready/);

  await page.goto(second);
  await game.sees(row("Bob", "Not ready"));
  await terminal.sees(/No opponent/);
  await page.goto(second);
  await game.sees(/You are in that room/);

  await game.press("Escape");
  await game.sees(/Leave the room\?[\s\S]*Selected: Stay/);
  await game.press("Escape");
  await game.sees(row("Bob", "Not ready"));
  await game.press("Escape");
  await game.choose("Leave");
  await game.sees(/^Stackwell$/m);
  await page.goto(second);
  await game.sees(row("Bob", "Not ready"));

  await game.press("Escape");
  await game.goes("Leave", "Online");
  await game.selects("Code or link");
  await page.keyboard.type(`Come and play (${first}), ok?`);
  await game.press("Enter");
  await game.sees(row("Desk", "Not ready"));
});

for (const hide of ["cover", "minimise"] as const) {
  test(`a window serves its room under a ${hide}`, async ({ game, site, desktop }) => {
    const { output } = await desktop.start(
      "room",
      "--server",
      site.address,
      "--name",
      "Win",
      "--cpu",
      "casual",
    );
    await desktop[hide]();
    await joins(game, await output, "Ann");
    await game.sees(row("Win", "Not ready"));
    await game.sees(/^Casual CPU/m);
    // A game that has stopped is shown as Away before this.
    await game.page.waitForTimeout(12_000);
    expect(await game.text()).toMatch(row("Win", "Not ready"));
  });
}

test("a hidden tab keeps its room, and its match goes on", async ({ game, site, page, terminal }) => {
  await page.addInitScript(() => {
    // A headless browser hides no tab. A hidden one gets no frames, and its timers come once a second.
    const { requestAnimationFrame: frame, setInterval: interval } = window;
    window.requestAnimationFrame = (draw): number =>
      frame((time) => (document.hidden ? void requestAnimationFrame(draw) : draw(time)));
    Object.assign(window, { setInterval: (work: () => void) => interval(work, 1000) });
  });
  const hides = (value: boolean): Promise<void> =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  const link = await hosts(game, site.address, "Ann");
  await hides(true);
  terminal.start("join", link, "--game", "modern", "--name", "Desk");
  await terminal.sees(/Ann .*Not ready/);
  await hides(false);
  await begins(game, terminal);

  await hides(true);
  // Longer than a match waits for anyone.
  await page.waitForTimeout(18_000);
  await terminal.repeats(() => terminal.press("Space"), /Ann wins/i);
  await hides(false);
  await game.sees(/You win/);
});

test("a latecomer watches, names are used, and the solo game stays", async ({
  game,
  site,
  terminal,
  stranger,
}) => {
  const cpus = Array.from({ length: 6 }, () => ["--cpu", "beginner"]).flat();
  const link = await deskHosts(terminal, site, ...cpus);
  await game.open(site.address);
  const [solo] = await game.sees(/^Selected: Play: .*/m);
  await joins(game, link, "Ann");
  await game.selects("Game");
  await game.press("ArrowRight");
  await game.choose("Options");
  await game.selects("Speed");
  await game.press("ArrowRight");
  await game.press("Escape");

  const watcher = await stranger();
  await watcher.open(link);
  await watcher.sees(/Take a seat: No free seat/);
  await watcher.selects("Ann");
  await watcher.sees(/LJ65 Bottom, Speed: /);

  await game.press("Escape");
  await game.choose("Leave");
  expect((await game.sees(/^Selected: Play: .*/m))[0]).toBe(solo);
  await terminal.press("C-c");
  await watcher.sees(/The players have gone/);
});

test("one who is out of a score contest waits, and results follow the room", async ({
  game,
  site,
  page,
  terminal,
}) => {
  const link = await deskHosts(terminal, site, "--for-score");
  await joins(game, link, "Ann");
  await begins(game, terminal);
  await game.repeats(() => game.press("Space"), /Waiting for Desk/);
  await page.keyboard.down("ArrowDown");
  await terminal.press("Escape");
  await terminal.sees(/Give up/);
  for (const key of ["Up", "Enter"]) await terminal.press(key);
  await terminal.sees(/Leave the room/i);
  for (const key of ["Down", "Enter"]) await terminal.press(key);
  await game.sees(/You win[\s\S]*Desk left the room/);
  // The held key repeats, as a keyboard's does.
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("ArrowDown");
  await page.keyboard.up("ArrowDown");

  terminal.start("join", link, "--name", "Desk");
  await game.sees(/Desk is back/);
  expect(await game.text()).toMatch(/^Selected: Rematch$/m);
  expect(await game.text()).not.toMatch(/left the room/);
  await game.goes("Leave room", "Replays");
  await game.sees(/Ann won/);
});

test("a proxy sees neither the code nor the key, and can spread rooms", async ({
  site,
  page,
  terminal,
  tab,
}) => {
  const proxy = await proxyFor(site.address);
  try {
    site.others.push(proxy.address);
    const game = await tab(page);
    const link = await hosts(game, proxy.address, "Ann");
    terminal.start("join", link, "--name", "Desk");
    await game.sees(row("Desk", "Not ready"));
    await game.reload();
    await game.sees(row("Desk", "Not ready"));

    const pass = await page.evaluate(() => sessionStorage.getItem("stackwell-seat") ?? "");
    const [code, key] = [link.slice(-11), BigInt(pass.split(" ")[2])];
    const log = proxy.log.join("\n").toLowerCase();
    for (const secret of [...code.toLowerCase().split("-"), key.toString(), key.toString(16)])
      expect(log).not.toContain(secret);
    // Every member of a room asks for the same address, which a proxy can hash.
    const rooms = proxy.log.flatMap((entry) => entry.match(/^GET \/room\/\S+/) ?? []);
    expect(rooms.length).toBeGreaterThanOrEqual(3);
    expect(new Set(rooms).size).toBe(1);
  } finally {
    proxy.close();
  }
});

test("a browser, a window and a terminal finish one match with CPUs", async ({
  game,
  site,
  terminal,
  desktop,
}) => {
  const link = await deskHosts(terminal, site, "--cpu", "beginner", "--cpu", "casual");
  await joins(game, link, "Ann");
  await desktop.start("join", link, "--game", "modern", "--name", "Win");
  await game.sees(row("Win", "Not ready"));
  desktop.press("Return");
  await game.sees(row("Win", "Ready"));
  await begins(game, terminal);

  // The people pile their pieces up, and watch the CPUs play it out.
  await game.repeats(async () => {
    await game.press("Space");
    await terminal.press("Space");
    desktop.press("space");
  }, /CPU wins[\s\S]*The replay is saved/);
  const placings = await game.text();
  for (const name of ["Ann", "Desk", "Win", "Beginner CPU", "Casual CPU"])
    expect(placings).toMatch(new RegExp(`^\\d\\w\\w ${name}\\t`, "m"));
  await terminal.sees(/CPU wins/i);
  await expect.poll(() => [terminal.home, desktop.home].flatMap(replaysIn)).toHaveLength(2);
  const files = [await exported(game, terminal.home), ...[terminal.home, desktop.home].flatMap(replaysIn)];
  expect(new Set(files.map(ending)).size).toBe(1);
});
