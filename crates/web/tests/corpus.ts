// The localStorage of a browser that has played the first release.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Browser, Files } from "./rig.ts";

const DUMP = resolve(import.meta.dirname, "../../../tests/corpus/v1/browser-storage.json");
export const ITEMS: Files = JSON.parse(readFileSync(DUMP, "utf8"));
export const FILES: Files = Object.fromEntries(
  Object.entries(ITEMS).flatMap(([item, file]) =>
    item.startsWith("stackwell/") ? [[item.slice(10), file]] : [],
  ),
);

export function pathOf(wanted: RegExp): string {
  const path = Object.keys(FILES).find((path) => wanted.test(path));
  if (!path) throw new Error(`the dump has no ${wanted}`);
  return path;
}

/** Stands for a tab of the first release, which only sets items. */
export async function setItems(old: Browser, address: string, items: Files): Promise<void> {
  await old.page.goto(`${address}icon.svg`);
  await old.page.evaluate((items) => void Object.assign(localStorage, items), items);
}
