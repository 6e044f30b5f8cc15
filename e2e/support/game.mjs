// The fixture and the helpers of the Chromium journeys. Every test gets a lone copy of the page, and fails on any
// uncaught error or request beyond loopback in its context. A test that expects an error takes it out of `problems`.
import { test as base, expect } from "@playwright/test";
import { rmSync } from "node:fs";
import { loneCopy, scratchFolder } from "./browsers.mjs";

export { expect };
export { worded } from "./wording.mjs";

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  folder: async ({}, use) => {
    const folder = scratchFolder();
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  address: async ({ folder }, use) => use(loneCopy(folder)),
  problems: [async ({ context }, use) => {
    const problems = [];
    context.on("weberror", (error) => problems.push(error.error().message));
    context.on("request", (request) => /^(file:|blob:|data:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url()) || problems.push(request.url()));
    await use(problems);
    expect(problems).toEqual([]);
  }, { auto: true }],
  game: async ({ page, address }, use) => use(await open(page, address)),
});

export async function open(page, address) {
  await page.goto(address);
  await page.evaluate(() => game2048.ready);
  return page;
}

export const reload = (page) => page.reload().then(() => page.evaluate(() => game2048.ready));
export const call = (page, name, argument) => page.evaluate(([name, argument]) => game2048[name](argument), [name, argument]);
export const state = (page) => call(page, "state");

/** Starts from rows such as "2 2 0 0", padded with empty rows to a square. */
export function setUp(page, ...rows) {
  const board = rows.map((row) => row.split(" ").map(Number));
  while (board.length < board[0].length) board.push(board[0].map(() => 0));
  return call(page, "newGame", { board, seed: 1 });
}

/** Presses arrow keys in a circle until the game has that many more moves, or ends. */
export async function play(page, moves) {
  let now = await state(page);
  for (let press = 0, target = now.moves + moves; now.moves < target && !now.over; press++) {
    await page.keyboard.press(["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"][press % 4]);
    now = await state(page);
  }
  return now;
}

/** Plays a whole poor game through the console. */
export function loseGame(page, seed = 3) {
  return page.evaluate((seed) => {
    game2048.newGame({ rows: 4, cols: 4, seed });
    for (let turn = 0; !game2048.state().over; turn++) game2048.move(["left", "down", "right", "down", "left", "right", "up"][turn % 7]);
    return game2048.state();
  }, seed);
}

/** Plays poorly by key events until the game ends, so that it counts as the player's own. */
export function loseByHand(page) {
  return page.evaluate(() => {
    const keys = ["Left", "Down", "Right", "Down", "Left", "Right", "Up"];
    for (let turn = 0; !game2048.state().over; turn++) dispatchEvent(new KeyboardEvent("keydown", { code: `Arrow${keys[turn % 7]}` }));
    return game2048.state();
  });
}

const lastTaps = new WeakMap();

/** Clicks each in turn as a person would: not so soon after a click nearby that it is taken for a double tap. */
export async function tap(page, ...selectors) {
  for (const selector of selectors) {
    const target = typeof selector === "string" ? page.locator(selector) : selector;
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const [at, last] = [[x + width / 2, y + height / 2], lastTaps.get(page)];
    if (last && Math.hypot(at[0] - last.at[0], at[1] - last.at[1]) < last.reach) await page.waitForTimeout(Math.max(0, last.time + 420 - Date.now()));
    await target.click();
    lastTaps.set(page, { at, time: Date.now(), reach: /^#(left|up|down|right)$/.test(selector) ? 200 : 40 });
  }
}

export const openPanel = (page, name) => tap(page, "#open-menu", `#open-${name}`);

/** The board as a sighted player sees it: the visible tiles, by where they are on the screen. */
export function drawnBoard(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.querySelector("#board").getAnimations({ subtree: true }).map((animation) => animation.finished));
    const tiles = [...document.querySelectorAll("#tiles b")].filter((tile) => tile.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    const covers = (tile, cell) => ["x", "y", "width"].every((key) => Math.abs(tile.getBoundingClientRect()[key] - cell.getBoundingClientRect()[key]) < 1.5);
    const read = (cell) => Number(tiles.filter((tile) => covers(tile, cell)).map((tile) => tile.textContent).join("+"));
    return [...document.querySelectorAll("#cells tr")].map((row) => [...row.cells].map(read));
  });
}

/** Every stored entry; `changes` are written first. */
export function storedEntries(page, changes = {}) {
  return page.evaluate(async (changes) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = () => resolve(request.result)));
    const opening = indexedDB.open("pocket2048");
    // Looking must not create the database ahead of the game.
    opening.onupgradeneeded = () => opening.transaction.abort();
    const database = await result(opening);
    if (!database) return {};
    const store = database.transaction("entries", "readwrite").objectStore("entries");
    for (const [key, value] of Object.entries(changes)) store.put(value, key);
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, changes);
}

/** Waits until the store holds the running game's board. */
export async function saved(page) {
  const code = (await call(page, "exportGame", "board")).replace(/.*:/, "");
  await expect.poll(async () => Object.values(await storedEntries(page)).some((value) => String(value).split(",")[3] === code)).toBe(true);
}
