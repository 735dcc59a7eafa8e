// What the tests drive: the built page, `stackwell serve`, and the desktop game in a terminal or a window.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";

export const TARGET = resolve(import.meta.dirname, "../../../target");
export const PROGRAM = process.env.STACKWELL ?? join(TARGET, "debug/stackwell");

/** A game that scores for each drop, and is soon lost. */
export const SHALLOW = new TextEncoder().encode('extends = "modern"\nname = "Shallow"\n[well]\nheight = 8\n');
export const RESULTS = /Game over\n.*Score: ([\d,]+)[\s\S]*Play again/;

/** A copy of the built site, served on loopback. The browser takes `plain` for another machine, on plain http. */
export type Site = {
  address: string;
  plain: string;
  /** Any other addresses that a test has given it. */
  others: string[];
  folder: string;
  stop: () => Promise<void>;
};

/** Files by path, with a character for each byte. */
export type Files = Record<string, string>;

/** The rows that are a step behind the title, each with the title's row that leads to it. */
const BEHIND: Record<string, string | undefined> = {
  "Invent a game": "Choose game",
  "Local match": "Versus",
  Online: "Versus",
  Scores: "Records",
  Replays: "Records",
  Open: "Records",
};

/** A screen that can be read and typed at. */
abstract class Player {
  abstract text(): Promise<string>;
  abstract press(key: string): Promise<void>;

  async sees(wanted: RegExp): Promise<RegExpMatchArray> {
    return this.repeats(async () => {}, wanted);
  }

  /** Does `act` until the screen shows `wanted`. */
  async repeats(act: (text: string) => Promise<void>, wanted: RegExp): Promise<RegExpMatchArray> {
    let text = "";
    const look = async (): Promise<string> => {
      text = await this.text();
      if (!wanted.test(text)) await act(text);
      return text;
    };
    await expect.poll(look, { intervals: [60], timeout: 200_000 }).toMatch(wanted);
    return text.match(wanted) as RegExpMatchArray;
  }

  /** Does `act` in a game until the screen shows `wanted`. A loaded machine stalls, which pauses a game. */
  async plays(act: () => Promise<void>, wanted: RegExp): Promise<RegExpMatchArray> {
    return this.repeats((text) => (/Paused[\s\S]*Resume/i.test(text) ? this.resume() : act()), wanted);
  }

  /** Space is a drop in a game, and nothing in a menu. */
  async dropsUntil(wanted: RegExp): Promise<RegExpMatchArray> {
    return this.plays(() => this.press("Space"), wanted);
  }

  async resume(): Promise<void> {
    await this.press("Enter");
  }
}

/** The page, read as a screen reader would. */
export class Browser extends Player {
  constructor(readonly page: Page) {
    super();
  }

  async open(address: string): Promise<void> {
    await this.page.goto(address);
    await this.sees(/./);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.sees(/./);
  }

  async text(): Promise<string> {
    return this.page.evaluate(() => document.getElementById("words")?.textContent ?? "");
  }

  async press(key: string): Promise<void> {
    await this.page.keyboard.press(key);
  }

  /** Goes down the menu, or along the gallery, to the row with this label. */
  async selects(label: string): Promise<void> {
    await this.sees(new RegExp(`^(Selected: )?${label}(:|$)`, "m"));
    const down = async (before: string): Promise<void> => {
      await this.press(/^Examples: For/m.test(before) ? "ArrowRight" : "ArrowDown");
      const selected = (text: string): string | undefined => text.match(/^Selected: .*\n.*/m)?.[0];
      await expect
        .poll(async () => selected(await this.text()), { intervals: [30] })
        .not.toBe(selected(before));
    };
    await this.repeats(down, new RegExp(`^Selected: ${label}(:|$)`, "m"));
  }

  /** A row that is behind the title is reached by way of the title, from any menu. */
  async choose(label: string): Promise<void> {
    const page = BEHIND[label];
    if (page) {
      await this.goesHome();
      await this.choose(page);
    }
    await this.selects(label);
    await this.press("Enter");
  }

  /** Taps as a person would, having looked: the game ignores a tap on what has only just appeared. */
  async taps(x: number, y: number): Promise<void> {
    await this.page.waitForTimeout(800);
    await this.page.touchscreen.tap(x, y);
  }

  /** Goes through one menu after another. */
  async goes(...labels: string[]): Promise<void> {
    for (const label of labels) await this.choose(label);
  }

  async goesHome(): Promise<void> {
    await this.repeats(() => this.press("Escape"), /^Stackwell$/m);
  }

  /** Plays a short game to its end, and returns its score. */
  async losesAGame(): Promise<string> {
    // A tab that is behind another gets one frame a second.
    await this.page.bringToFront();
    await this.drop("shallow.toml", SHALLOW);
    await this.goes("Shallow", "Start");
    return (await this.dropsUntil(RESULTS))[1];
  }

  /** Starts the last game, scores in it and pauses. Returns the score and the time. */
  async pausesAGame(): Promise<string> {
    await this.page.bringToFront();
    await this.choose("Play");
    await this.dropsUntil(/^(?![\s\S]*Stackwell\n)[\s\S]*Score: [1-9]/);
    await this.pause();
    return this.figures();
  }

  /** Hides the tab for a moment, which a headless browser never does. Escape could undo a stall's pause. */
  async pause(): Promise<void> {
    await this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      Reflect.deleteProperty(document, "hidden");
    });
    await this.sees(/^Paused$/m);
  }

  async figures(): Promise<string> {
    const [[score], [time]] = [await this.sees(/^Score: .*/m), await this.sees(/^Time: .*/m)];
    return `${score}, ${time}`;
  }

  /** What is in the database, read from outside the game. */
  async stored(): Promise<Files> {
    return this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>): Promise<T> =>
        new Promise((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      if (!(await indexedDB.databases()).some(({ name }) => name === "stackwell")) return {};
      const database = await result(indexedDB.open("stackwell"));
      const store = database.transaction("files").objectStore("files");
      const [paths, files] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      database.close();
      const text = (bytes: Uint8Array): string => Array.from(bytes, (it) => String.fromCharCode(it)).join("");
      return Object.fromEntries(paths.map((path, index) => [path, text(files[index])]));
    });
  }

  /** Waits until the database has this many files in a folder, and returns them. */
  async stores(count: number, folder: string): Promise<string[]> {
    const files = async (): Promise<string[]> =>
      Object.entries(await this.stored()).flatMap(([path, file]) => (path.startsWith(folder) ? [file] : []));
    await expect.poll(async () => (await files()).length, `files in ${folder}`).toBe(count);
    return files();
  }

  /** Limits the site's storage to so many bytes, until the function that it returns is called. */
  async limitsStorage(address: string, quotaSize: number): Promise<() => Promise<void>> {
    const session = await this.page.context().newCDPSession(this.page);
    const { origin } = new URL(address);
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
    return async () => void (await session.send("Storage.overrideQuotaForOrigin", { origin }));
  }

  async crash(): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const crashed = this.page.waitForEvent("crash");
    // It is never answered.
    session.send("Page.crash").catch(() => {});
    await crashed;
  }

  async drop(name: string, bytes: Uint8Array): Promise<void> {
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.getElementById("game")?.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, [...bytes]] as const,
    );
  }
}

/** The desktop game, in a terminal and a home of its own. */
export class Terminal extends Player {
  readonly home = mkdtempSync(join(tmpdir(), "stackwell-"));

  private runs = 0;

  private tmux(...words: string[]): string {
    const env = { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: this.home, STACKWELL_HOME: this.home };
    const own = ["-f", "/dev/null", "-S", join(this.home, `tmux${this.runs}`)];
    return execFileSync("tmux", [...own, ...words], { env, encoding: "utf8", stdio: "pipe" });
  }

  start(...words: string[]): void {
    const session = ["new-session", "-d", "-x", "80", "-y", "24"];
    this.end();
    this.runs++;
    this.tmux(...session, PROGRAM, ...words, "--terminal");
  }

  private end(): void {
    try {
      // Asked to stop, it would save into a home that may be being removed. tmux ends with it.
      process.kill(Number.parseInt(this.tmux("display-message", "-p", "#{pane_pid}"), 10), "SIGKILL");
    } catch {
      // It has quit, or was never started.
    }
  }

  async text(): Promise<string> {
    return this.tmux("capture-pane", "-p");
  }

  async press(key: string): Promise<void> {
    this.tmux("send-keys", key);
  }

  close(): void {
    this.end();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** The desktop game, in a window on a display of its own. It can be typed at, but not read. */
export class DesktopWindow {
  readonly home = mkdtempSync(join(tmpdir(), "stackwell-"));
  private readonly env = { PATH: process.env.PATH, HOME: this.home, STACKWELL_HOME: this.home, DISPLAY: "" };
  private readonly running: ChildProcess[] = [];
  private id = "";

  /** Returns the game's first line of output, which for `room` is the link. */
  async start(...words: string[]): Promise<{ output: Promise<string> }> {
    const display = spawn("Xvfb", "-displayfd 1 -screen 0 480x360x24 -nolisten tcp -noreset".split(" "));
    this.running.push(display);
    this.env.DISPLAY = `:${(await once(createInterface(display.stdout), "line"))[0]}`;
    const game = spawn(PROGRAM, words, { env: this.env });
    this.running.push(game);
    const output = once(createInterface(game.stdout), "line").then(([line]) => line);
    const find = (): string => this.xdotool("search", "--onlyvisible", "--name", "^Stackwell$");
    await expect.poll(find).not.toBe("");
    this.id = find();
    this.xdotool("windowsize", this.id, "400", "340", "windowmove", this.id, "0", "0");
    this.show();
    return { output };
  }

  private xdotool(...words: string[]): string {
    return spawnSync("xdotool", words, { env: this.env, encoding: "utf8" }).stdout.trim();
  }

  /** There is no window manager to give it the keys. */
  show(): void {
    this.xdotool("windowmap", "--sync", this.id, "windowraise", this.id, "windowfocus", "--sync", this.id);
  }

  minimise(): void {
    this.xdotool("windowunmap", "--sync", this.id);
  }

  /** Puts another copy of the game over the whole display. */
  async cover(): Promise<void> {
    const home = join(this.home, "other");
    this.running.push(spawn(PROGRAM, [], { env: { ...this.env, STACKWELL_HOME: home }, stdio: "ignore" }));
    const windows = (): string[] =>
      this.xdotool("search", "--onlyvisible", "--name", "^Stackwell$").split("\n");
    await expect.poll(windows).toHaveLength(2);
    const [other] = windows().filter((id) => id !== this.id);
    this.xdotool("windowmove", other, "0", "0", "windowsize", other, "480", "360", "windowraise", other);
    // Its title screen would take a core from the test.
    this.running.at(-1)?.kill("SIGSTOP");
  }

  press(key: string): void {
    this.xdotool("key", "--delay", "0", key);
  }

  async close(): Promise<void> {
    for (const [place, child] of [...this.running.entries()].reverse()) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      // Xvfb, the first, needs the chance to remove its socket.
      child.kill(place === 0 ? "SIGTERM" : "SIGKILL");
      await once(child, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

type Fixtures = {
  site: Site;
  /** Makes a player of a page, or of a new tab, and fails the test on any error in it. */
  tab: (page?: Page) => Promise<Browser>;
  game: Browser;
  terminal: Terminal;
  desktop: DesktopWindow;
  /** Makes a player in a browser with storage of its own. */
  stranger: () => Promise<Browser>;
};

export const test = base.extend<Fixtures>({
  site: async ({ baseURL: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "stackwell-site-"));
    cpSync(join(TARGET, "site"), folder, { recursive: true });
    const server = spawn(PROGRAM, ["serve", "--port", "0", "--site", folder]);
    const exited = once(server, "exit");
    const [line] = await once(createInterface(server.stdout), "line");
    const stop = async (): Promise<void> => {
      server.kill();
      await exited;
    };
    const address = `${line.replace("Listening on ", "")}/`;
    await use({ address, plain: address.replace("127.0.0.1", "lan.test"), others: [], folder, stop });
    await stop();
    rmSync(folder, { recursive: true });
  },
  tab: async ({ context, site }, use) => {
    const faults: string[] = [];
    const isOwn = (url: string): boolean =>
      [site.address, site.plain, ...site.others].some((address) =>
        url.replace(/^blob:/, "").startsWith(address),
      );
    await use(async (given) => {
      const page = given ?? (await context.newPage());
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      return new Browser(page);
    });
    expect(faults, "errors, and requests to anywhere but the site").toEqual([]);
  },
  game: async ({ page, tab }, use) => use(await tab(page)),
  terminal: async ({ baseURL: _ }, use) => {
    const terminal = new Terminal();
    await use(terminal);
    terminal.close();
  },
  desktop: async ({ baseURL: _ }, use) => {
    const desktop = new DesktopWindow();
    await use(desktop);
    await desktop.close();
  },
  stranger: async ({ browser, tab }, use) => {
    const pages: Page[] = [];
    await use(async () => {
      const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
      pages.push(page);
      return tab(page);
    });
    for (const page of pages) await page.close();
  },
});
