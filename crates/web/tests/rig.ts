// What the tests drive: the built page, `stackwell serve`, and the desktop game in a terminal.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";

const TARGET = resolve(import.meta.dirname, "../../../target");
const PROGRAM = process.env.STACKWELL ?? join(TARGET, "debug/stackwell");

/** A copy of the built site, served on loopback. */
export type Site = { address: string; folder: string; stop: () => Promise<void> };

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

  /** Goes down the menu to the row with this label, and presses Enter. */
  async choose(label: string): Promise<void> {
    await this.sees(new RegExp(`^(Selected: )?${label}(:|$)`, "m"));
    const down = async (before: string): Promise<void> => {
      await this.press("ArrowDown");
      const selected = (text: string): string | undefined => text.match(/^Selected: .*\n.*/m)?.[0];
      await expect
        .poll(async () => selected(await this.text()), { intervals: [30] })
        .not.toBe(selected(before));
    };
    await this.repeats(down, new RegExp(`^Selected: ${label}(:|$)`, "m"));
    await this.press("Enter");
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
  private pid?: number;

  private tmux(...words: string[]): string {
    const env = { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: this.home, STACKWELL_HOME: this.home };
    const own = ["-f", "/dev/null", "-S", join(this.home, "tmux")];
    return execFileSync("tmux", [...own, ...words], { env, encoding: "utf8" });
  }

  start(...words: string[]): void {
    const session = ["new-session", "-d", "-x", "140", "-y", "45", "-P", "-F", "#{pane_pid}"];
    this.pid = Number(this.tmux(...session, PROGRAM, ...words, "--terminal"));
  }

  async text(): Promise<string> {
    return this.tmux("capture-pane", "-p");
  }

  async press(key: string): Promise<void> {
    this.tmux("send-keys", key);
  }

  close(): void {
    // Asked to stop, it would save into the home that is being removed. tmux ends with it.
    if (this.pid) process.kill(this.pid, "SIGKILL");
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const test = base.extend<{ site: Site; game: Browser; terminal: Terminal }>({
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
    await use({ address: `${line.replace("Listening on ", "")}/`, folder, stop });
    await stop();
    rmSync(folder, { recursive: true });
  },
  game: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => request.url().startsWith(site.address) || faults.push(request.url()));
    await use(new Browser(page));
    expect(faults, "errors, and requests to anywhere but the site").toEqual([]);
  },
  terminal: async ({ baseURL: _ }, use) => {
    const terminal = new Terminal();
    await use(terminal);
    terminal.close();
  },
});
