// The page on a home screen: installing it, starting with no network, and taking a new release.

import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { type Site, test } from "./rig.ts";

const BUILD = /stackwell-build-\w+/;
const NEXT = "stackwell-build-next";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Another web server. It has the site in a folder, and its front page for any file that is missing. */
type Host = { address: string; movedTo?: string; isDown?: boolean };

async function host(site: Site): Promise<Host> {
  const server = createServer(({ url = "" }, answer) => {
    if (hosted.isDown) return answer.destroy();
    if (hosted.movedTo) return answer.writeHead(302, { location: hosted.movedTo }).end();
    const asked = url.match(/^\/games\/well\/([\w.-]+)$/)?.[1];
    const name = asked && existsSync(join(site.folder, asked)) ? asked : "index.html";
    const headers = { "content-type": TYPES[extname(name)], "cache-control": "max-age=86400" };
    return answer.writeHead(200, headers).end(readFileSync(join(site.folder, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/games/well/`;
  const hosted: Host = { address };
  site.others.push(address);
  return hosted;
}

/** Turns these files of the site into those of a later release. */
function upgrade(site: Site, names: RegExp): void {
  for (const name of readdirSync(site.folder).filter((name) => names.test(name))) {
    const path = join(site.folder, name);
    if (BUILD.test(name)) renameSync(path, path.replace(BUILD, NEXT));
    else writeFileSync(path, readFileSync(path, "utf8").replace(new RegExp(BUILD, "g"), NEXT));
  }
}

async function running(page: Page): Promise<string | undefined> {
  return (await page.content()).match(BUILD)?.[0];
}

async function isKept(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Has the browser look for a new service worker, and returns the state in which that one ends. */
async function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const found = registration.installing ?? registration.waiting;
    while (found && !["activated", "redundant"].includes(found.state)) {
      await new Promise((resolve) => found.addEventListener("statechange", resolve));
    }
    return found?.state ?? "none";
  });
}

test("a browser finds nothing against installing it, and every icon is as it is said to be", async ({
  playwright,
  launchOptions,
  site,
  tab,
}) => {
  // A private window, which the other tests use, can install nothing.
  const context = await playwright.chromium.launchPersistentContext("", launchOptions);
  const { page } = await tab(await context.newPage());
  await page.goto(site.address);
  await isKept(page);
  const session = await context.newCDPSession(page);
  expect((await session.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  const { errors, data = "" } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);

  const apple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  const icons: { src: string; sizes: string }[] = [
    ...JSON.parse(data).icons,
    { src: apple, sizes: "180x180" },
  ];
  await context.close();
  for (const { src, sizes } of icons) {
    const png = Buffer.from(await (await fetch(site.address + src)).arrayBuffer());
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, src).toBe(sizes);
  }
  for (const name of readdirSync(site.folder).filter((name) => !name.endsWith(".gz"))) {
    const { headers } = await fetch(site.address + name, { method: "HEAD" });
    expect(headers.get("content-type"), name).toBe(TYPES[extname(name)]);
  }
});

test("it plays with no server, and keeps the site's files and nothing of a link", async ({
  game,
  site,
  page,
}) => {
  await game.open(site.address);
  await isKept(page);
  await game.open(`${site.address}index.html?from=chat#join=4F7KQ-M2XW9`);
  await game.sees(/no room with that code/);
  const kept = await page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => url);
  });
  const files = readdirSync(site.folder).filter((name) => !/\.gz$|^offline\.js$/.test(name));
  expect(kept.sort()).toEqual(files.map((name) => site.address + name.replace("index.html", "")).sort());

  await site.stop();
  await game.open(site.address);
  expect(await game.pausesAGame()).toMatch(/^Score: [1-9]/);
});

test("in a folder of another server, it takes a new release only whole", async ({ game, site, page }) => {
  const server = await host(site);
  await game.open(server.address);
  await isKept(page);
  const first = await running(page);

  // The upload goes a file at a time, in the worst order.
  for (const names of [/^offline\.js$/, /^index\.html$/]) {
    upgrade(site, names);
    await expect.poll(() => update(page)).toBe("redundant");
  }
  server.isDown = true;
  await game.reload();
  expect(await running(page)).toBe(first);

  server.isDown = false;
  upgrade(site, BUILD);
  await game.reload();
  expect(await running(page)).toBe(NEXT);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`${server.address} ${NEXT}`]);
  server.isDown = true;
  await game.reload();
  expect(await running(page)).toBe(NEXT);
});

test("it follows a site that has moved", async ({ game, site, page }) => {
  const old = await host(site);
  await game.open(old.address);
  await isKept(page);
  old.movedTo = site.address;
  await game.reload();
  await expect(page).toHaveURL(site.address);
});

test("on plain http it plays with no service worker", async ({ game, site, page }) => {
  await game.open(site.plain);
  await game.sees(/Selected: Play/);
  expect(await page.evaluate(() => "serviceWorker" in navigator)).toBe(false);
});

test.describe("on a phone with a notch", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the game keeps to the safe area, and a tap lands where it is seen", async ({ game, site, page }) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 50, bottom: 30 } });
    await game.open(site.address);
    expect(await page.locator("canvas").boundingBox()).toEqual({ x: 0, y: 50, width: 360, height: 560 });
    await game.goes("Choose game", "Modern");
    await game.sees(/Selected: Start/);
    await game.taps(180, 50 + 74);
    await game.sees(/^Hold$/m);
  });
});
