// Draws the site's PNG icons from site/icon.svg. After a change to that, run `npm run icons`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";

const SITE = join(import.meta.dirname, "site");
const BACKGROUND = "#0a0b1c";

/**
 * A phone cuts its own shape out of the last two, so they are opaque, and the drawing keeps clear of their edges.
 * @type {{ name: string, side: number, margin: number }[]}
 */
const ICONS = [
  { name: "icon-192.png", side: 192, margin: 0 },
  { name: "icon-512.png", side: 512, margin: 0 },
  { name: "icon-maskable.png", side: 512, margin: 64 },
  { name: "apple-touch-icon.png", side: 180, margin: 10 },
];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
const drawing = readFileSync(join(SITE, "icon.svg"), "utf8");
for (const { name, side, margin } of ICONS) {
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  const style = `body { margin: ${margin}px; background: ${margin ? BACKGROUND : "none"} } svg { display: block }`;
  await page.setContent(`<!doctype html><style>${style}</style>${drawing}`);
  await page.screenshot({ path: join(SITE, name), omitBackground: true });
}
await browser.close();
