// Ways to make the browser's storage misbehave, and backups of any size.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./browsers.mjs";

export const fixture = (name) => readFileSync(join(root, "crates/store/tests/fixtures", name), "utf8");

/** The moves of each stored game, sorted. */
export const storedMoves = (page) => page.evaluate(async () => (await game2048.games()).map((game) => game.moves).sort((a, b) => a - b));

export const rescues = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => /:(unsaved|pending|rescue):/.test(key)).length);

/** An empty local page, which in Chromium shares the game's storage. */
export async function neighbour(context, folder) {
  const path = join(folder, "neighbour.html");
  writeFileSync(path, "<title>neighbour</title>");
  const page = await context.newPage();
  await page.goto(pathToFileURL(path).href);
  return page;
}

/** Holds a write transaction open in that page, and returns the function that ends it. */
export async function holdLock(page) {
  await page.evaluate(() => new Promise((locked) => {
    window.isHolding = true;
    indexedDB.open("pocket2048").onsuccess = ({ target }) => {
      const store = target.result.transaction("entries", "readwrite").objectStore("entries");
      const spin = () => window.isHolding && (store.get("").onsuccess = () => (locked(), spin()));
      spin();
    };
  }));
  return () => page.evaluate(() => void (window.isHolding = false));
}

/** Runs in the page. Afterwards `faults.reads` and `faults.writes` say how many more transactions to abort. */
export function installFaults(initial) {
  window.faults = { reads: 0, writes: 0, ...initial };
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (name, mode) {
    const transaction = begin.call(this, name, mode);
    if (window.faults[mode === "readwrite" ? "writes" : "reads"]-- > 0) queueMicrotask(() => transaction.abort());
    return transaction;
  };
}

/** Runs in the page, which then hears nothing of other tabs. */
export function deafen() {
  delete window.BroadcastChannel;
  for (const name of ["focus", "visibilitychange", "storage"]) addEventListener(name, (event) => event.stopImmediatePropagation(), true);
}

/** Runs in the page. It sets `window.largeBackup` to a backup of that many games: the running one, under other seeds. */
export async function makeLargeBackup(count) {
  const seal = (body) => {
    // FNV-1a in two halves, then the first output of SplitMix64.
    let [high, low] = [0xcbf29ce4, 0x84222325];
    for (let at = 0; at < body.length; at++) {
      low = (low ^ body.charCodeAt(at)) >>> 0;
      high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor((low * 0x1b3) / 2 ** 32)) >>> 0;
      low = Math.imul(low, 0x1b3) >>> 0;
    }
    let bits = BigInt.asUintN(64, (BigInt(high) << 32n) + BigInt(low) + 0x9e3779b97f4a7c15n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return `1,${body},${((bits ^ (bits >> 31n)) >> 32n).toString(16).padStart(8, "0")}`;
  };
  const entries = (await game2048.backup()).split(";\n").map((line) => line.split("="));
  const id = entries.find(([key]) => key === "running/4x4")[1].split(",")[1];
  const fields = entries.find(([key]) => key === `head/${id}`)[1].split(",").slice(1, -1);
  const chunks = entries.filter(([key]) => key.startsWith(`turns/${id}`));
  const [heads, turns] = [[], []];
  for (let game = 1; game <= count; game++) {
    const newId = `${game.toString(16).padStart(12, "0")}0000`;
    heads.push(`head/${newId}=${seal(fields.with(4, game).join(","))};\n`);
    for (const [key, value] of chunks) turns.push(`${key.replace(id, newId)}=${value};\n`);
  }
  window.largeBackup = `pocket2048-backup-1;\n${heads.join("")}${turns.join("")}end;\n`;
  return window.largeBackup.length;
}
