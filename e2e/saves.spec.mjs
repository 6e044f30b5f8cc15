// Saving, when nothing goes wrong but the end of the page.
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { chromiumOptions } from "./support/browsers.mjs";
import { call, drawnBoard, expect, loseGame, open, openPanel, play, reload, saved, state, storedEntries, test } from "./support/game.mjs";
import { deafen, fixture, holdLock, neighbour, rescues, storedMoves } from "./support/storage.mjs";

test("undo and redo work by button and key, after game over and after a reload", async ({ game }) => {
  const end = await loseGame(game);
  await game.click("#undo");
  await game.keyboard.press("Control+z");
  await reload(game);
  expect(await state(game)).toMatchObject({ over: false, moves: end.moves - 2 });
  await game.getByRole("button", { name: "Redo" }).click();
  await game.keyboard.press("Meta+Shift+z");
  expect(await drawnBoard(game)).toEqual(end.board);
});

test("a reload straight after a burst of moves keeps the last one", async ({ game }) => {
  for (let round = 0; round < 5; round++) {
    const loaded = game.waitForEvent("load");
    const before = await game.evaluate(() => {
      for (const direction of ["left", "up", "right", "down"]) game2048.move(direction);
      location.reload();
      return game2048.state();
    });
    await loaded;
    await game.evaluate(() => game2048.ready);
    expect(await state(game)).toEqual(before);
  }
  expect(await storedMoves(game)).toHaveLength(1);
  await expect.poll(() => rescues(game)).toBe(0);
});

test("a browser killed a second after a move loses nothing, the best score included", async ({ folder, address }) => {
  const launch = () => chromium.launchPersistentContext(join(folder, "profile"), chromiumOptions);
  const first = await launch();
  const page = await open(await first.newPage(), address);
  const before = await play(page, 30);
  const { processInfo } = await (await first.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  await page.waitForTimeout(1000);
  const closed = first.waitForEvent("close");
  for (const { id } of processInfo) {
    try {
      process.kill(id, "SIGKILL");
    } catch {
      // It went with its parent.
    }
  }
  await closed;
  const second = await launch();
  expect(await state(await open(await second.newPage(), address))).toEqual(before);
  expect(before.best).toBeGreaterThan(0);
  await second.close();
});

test("New Game keeps the last game, and offers the way back", async ({ game }) => {
  const before = await play(game, 10);
  await game.click("#new-game");
  expect((await state(game)).moves).toBe(0);
  await saved(game);
  await game.locator("#go-back").press("Enter");
  await expect.poll(() => state(game)).toEqual(before);
});

test("a deleted game stays deleted, even if the page is reloaded before that is stored", async ({ game, context, folder }) => {
  await play(game, 5);
  await call(game, "newGame");
  await play(game, 8);
  await saved(game);
  await openPanel(game, "archive");
  await expect(game.locator("#games li")).toHaveCount(2);
  const release = await holdLock(await neighbour(context, folder));
  await game.getByRole("button", { name: "Delete" }).last().press("Enter");
  await game.locator("#really-delete").press("Enter");
  await expect(game.locator("#games li")).toHaveCount(1);
  await expect(game.locator("#notices")).not.toContainText("deleted");
  await game.goto("about:blank");
  await release();
  await game.goBack();
  await game.evaluate(() => game2048.ready);
  expect(await storedMoves(game)).toEqual([8]);
});

test("a second tab catches up, and so does its list of games", async ({ game, context, address }) => {
  await play(game, 3);
  await saved(game);
  const other = await open(await context.newPage(), address);
  const ahead = await play(other, 5);
  await expect.poll(() => state(game)).toEqual(ahead);
  expect(await drawnBoard(game)).toEqual(ahead.board);
  await openPanel(game, "archive");
  await expect(game.locator("#games li")).toHaveCount(1);
  await call(other, "newGame", { rows: 3, cols: 3 });
  await play(other, 2);
  await expect(game.locator("#games li")).toHaveCount(2);
});

/** Two tabs that cannot hear each other, on one game in which every first move is legal. */
async function deafTabs(context, address) {
  await context.addInitScript(deafen);
  const first = await open(await context.newPage(), address);
  await call(first, "newGame", { board: [[0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], seed: 1 });
  await saved(first);
  return [first, await open(await context.newPage(), address)];
}

for (const [key, moves] of [["ArrowRight", [1, 1]], ["ArrowLeft", [1]]]) {
  test(`Left in one tab and ${key} in another leave ${moves.length} in the archive`, async ({ context, address }) => {
    const [first, second] = await deafTabs(context, address);
    await first.keyboard.press("ArrowLeft");
    await saved(first);
    await second.keyboard.press(key);
    expect(await storedMoves(second)).toEqual(moves);
    await saved(second);
    await expect(second.locator("#notices").getByText("Both are kept")).toHaveCount(moves.length - 1);
    expect(await storedMoves(first)).toEqual(moves);
  });
}

test("a closed tab's last moves are kept once, and do not displace a later line", async ({ context, address }) => {
  const [first, second] = await deafTabs(context, address);
  await first.evaluate(() => void (IDBDatabase.prototype.transaction = null));
  await first.keyboard.press("ArrowRight");
  await first.goto("about:blank");
  const later = await play(second, 12);
  await saved(second);
  expect(await rescues(second)).toBe(1);
  await Promise.all([reload(second), open(first, address)]);
  expect([await state(first), await state(second)]).toEqual([later, later]);
  await expect.poll(() => rescues(second)).toBe(0);
  expect(await storedMoves(second)).toEqual([1, 12]);
});

test("a whole profile of the first release opens, with its pending rescue", async ({ page, context, folder, address }) => {
  const { database, local, expected } = JSON.parse(fixture("profile-v1.json"));
  const other = await neighbour(context, folder);
  await other.evaluate((local) => new Promise((created) => {
    Object.entries(local).forEach(([key, value]) => localStorage.setItem(key, value));
    const opening = indexedDB.open("pocket2048", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("entries");
    opening.onsuccess = () => created(opening.result.close());
  }), local);
  await storedEntries(other, database);
  await open(page, address);
  expect(await state(page)).toEqual(expected.running);
  expect(await drawnBoard(page)).toEqual(expected.running.board);
  expect(await call(page, "games")).toEqual(expected.games.toReversed());
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("#pad")).toBeHidden();
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).filter((key) => /rescue|glimpse/.test(key)))).toEqual([]);
  expect(await storedEntries(other)).toMatchObject(Object.fromEntries(Object.entries(database).filter(([key]) => !key.includes(database["running/4x4"].split(",")[1]) && key !== "best/4x4")));
  expect((await call(page, "newGame", { rows: 6, cols: 6 })).best).toBe(expected.bestOn6x6);
});
