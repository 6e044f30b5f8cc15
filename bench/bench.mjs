// The page's benchmarks, in Chromium. docs/measurements.md has the method and the results.
import { chromium } from "@playwright/test";
import { existsSync, rmSync } from "node:fs";
import { chromiumOptions, loneCopy, scratchFolder } from "../e2e/support/browsers.mjs";
import { againstOriginal } from "./against-original.mjs";
import { engine } from "./engine.mjs";
import { saves } from "./saves.mjs";

const [what = "", ...paths] = process.argv.slice(2);
const suite = { saves, engine }[what] ?? (existsSync(what) && againstOriginal);
const rounds = Number(paths[0] ?? 41);
if (!suite || (suite === againstOriginal && !(Number.isInteger(rounds) && rounds > 0))) {
  console.error("usage: cargo xtask bench ORIGINAL/index.html [ROUNDS] | saves | engine [REPLAY...]");
  process.exit(2);
}
const folder = scratchFolder();
const browser = await chromium.launch(chromiumOptions);
try {
  console.log(`Chromium ${browser.version()}`);
  await suite({ browser, folder, address: loneCopy(folder), original: what, rounds, paths });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
