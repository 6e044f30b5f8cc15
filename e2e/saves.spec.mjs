import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromiumOptions, root } from "./support/browsers.mjs";
import { call, drawnBoard, expect, loseGame, open, openPanel, play, reload, saved, state, storedEntries, test } from "./support/game.mjs";

async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await file.path(), "utf8");
}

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
  await openPanel(game, "archive");
  await expect(game.locator("#games li")).toHaveCount(1);
});

test("the last board is drawn before the store has answered", async ({ game }) => {
  await call(game, "newGame", { rows: 3, cols: 5 });
  const before = await play(game, 10);
  await game.addInitScript(() => (IDBFactory.prototype.open = () => ({})));
  await game.clock.install();
  await game.clock.pauseAt(Date.now() + 60_000);
  await game.reload();
  await expect(game.locator("#cells td")).toHaveText(before.board.flat().map((value) => String(value || "empty")));
  await expect(game.locator("#score")).toHaveText(String(before.score));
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
  await game.getByRole("button", { name: "Go back" }).click();
  await expect.poll(() => state(game)).toEqual(before);
});

test("a second tab catches up", async ({ game, context, address }) => {
  await play(game, 3);
  await saved(game);
  const other = await open(await context.newPage(), address);
  const ahead = await play(other, 5);
  await expect.poll(() => state(game)).toEqual(ahead);
  expect(await drawnBoard(game)).toEqual(ahead.board);
});

test("when two tabs that cannot hear each other both move, both lines are kept", async ({ context, address }) => {
  await context.addInitScript(() => {
    delete window.BroadcastChannel;
    for (const name of ["focus", "visibilitychange"]) addEventListener(name, (event) => event.stopImmediatePropagation(), true);
  });
  const first = await open(await context.newPage(), address);
  await call(first, "newGame", { board: [[0, 0, 0], [0, 8, 0], [0, 0, 0]] });
  await saved(first);
  const second = await open(await context.newPage(), address);
  await first.keyboard.press("ArrowLeft");
  await saved(first);
  await second.keyboard.press("ArrowRight");
  await expect(second.locator("#status")).toContainText("Both lines");
  await saved(second);
  await saved(first);
  await openPanel(second, "archive");
  await expect(second.locator("#games li")).toHaveCount(2);
});

test("with all storage denied, play goes on with a warning, and the export restores elsewhere", async ({ browser, game, address }) => {
  const denied = await browser.newPage();
  await denied.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB", "BroadcastChannel"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("denied", "SecurityError"); } });
    }
  });
  await open(denied, address);
  const played = await play(denied, 15);
  expect(await drawnBoard(denied)).toEqual(played.board);
  await expect(denied.locator("#warning")).toBeVisible();
  const backup = await download(denied, "#export-now");
  await denied.close();
  await openPanel(game, "archive");
  for (const message of ["Games restored: 1.", "Already here: 1."]) {
    await game.setInputFiles("#backup-file", { name: "backup.txt", mimeType: "text/plain", buffer: Buffer.from(backup) });
    await expect(game.locator("#panel-notice")).toContainText(message);
    await expect(game.locator("#games li")).toHaveCount(1);
  }
  expect(await state(game)).toEqual(played);
});

test("a store that fills up in mid-game warns, and gets every move once it has room", async ({ game }) => {
  await play(game, 5);
  await game.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
    Storage.prototype.setItem = IDBObjectStore.prototype.put;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
  });
  const played = await play(game, 10);
  await expect(game.locator("#warning")).toBeVisible();
  expect(await drawnBoard(game)).toEqual(played.board);
  await game.evaluate(() => void window.makeRoom());
  await expect(game.locator("#warning")).toBeHidden();
  await reload(game);
  expect(await state(game)).toEqual(played);
});

test("a store that is evicted in mid-game gets the game again", async ({ game }) => {
  await play(game, 5);
  await saved(game);
  await game.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("pocket2048").onsuccess = resolve)));
  const played = await play(game, 1);
  await saved(game);
  await reload(game);
  expect(await state(game)).toEqual(played);
});

for (const [damage, message] of [["1,scrambled", "damaged"], [{ not: "text" }, "damaged"], ["9,from the future", "newer"]]) {
  test(`a save of ${JSON.stringify(damage)} is set aside untouched and costs no other game`, async ({ game }) => {
    await play(game, 5);
    await game.click("#new-game");
    await play(game, 5);
    await saved(game);
    const key = `head/${(await storedEntries(game))["running/4x4"].split(",")[1]}`;
    await storedEntries(game, { [key]: damage });
    await reload(game);
    await expect(game.locator("#status")).toContainText(message);
    await play(game, 2);
    await saved(game);
    expect((await storedEntries(game))[key]).toEqual(damage);
    await openPanel(game, "archive");
    await expect(game.getByRole("button", { name: "Resume" })).toHaveCount(2);
  });
}

test("the stored formats of version 1 open", async ({ game }) => {
  const fixture = (name) => readFileSync(join(root, "crates/app/tests/fixtures", name), "utf8");
  const lines = fixture("backup-v1.txt").split(";\n").filter((line) => line.includes("="));
  await saved(game);
  await storedEntries(game, Object.fromEntries(lines.map((line) => line.split("=").map(decodeURIComponent))));
  await game.evaluate(() => Object.entries({ "best:5x5": "1234", theme: "dark", pad: "off" }).forEach(([key, value]) => localStorage.setItem(`pocket2048:1:${key}`, value)));
  await reload(game);
  expect(await state(game)).toEqual(JSON.parse(fixture("backup-v1.expected.txt").trim().split("\n").at(-1)));
  await expect(game.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(game.locator("#pad")).toBeHidden();
  expect((await call(game, "newGame", { rows: 5, cols: 5 })).best).toBe(1234);
});

test("the archive replays, branches and deletes, and the statistics count what is there", async ({ game }) => {
  const end = await loseGame(game);
  await game.click("#new-game");
  await openPanel(game, "archive");
  await expect(game.locator("#games li")).toContainText([`${end.score.toLocaleString("en-US")} points4×4 · ended · console, chosen seed`]);
  await game.getByRole("button", { name: "Replay" }).click();
  await expect(game.locator("#study")).toBeVisible();
  expect(await drawnBoard(game)).toEqual(end.board);
  await game.locator("#scrubber").press("Home");
  await game.click("#step-on");
  await game.keyboard.press("ArrowRight");
  await expect(game.locator("#replay-count")).toHaveText(`2 / ${end.moves}`);
  for (const button of ["#replay-speed", "#replay-speed", "#run"]) await game.click(button);
  await expect(game.locator("#replay-count")).toHaveText(`${end.moves} / ${end.moves}`);
  await game.click("#scrubber");
  const middle = await drawnBoard(game);
  await game.click("#branch");
  expect((await state(game)).board).toEqual(middle);

  await openPanel(game, "stats");
  await expect(game.getByRole("row", { name: /^Best/ })).toHaveText(`Best–${end.score.toLocaleString("en-US")}`);
  await game.click("#back");
  await game.click("#open-archive");
  await game.getByRole("button", { name: "Delete" }).last().click();
  await game.getByRole("button", { name: "Delete for good" }).click();
  await expect.poll(async () => Object.keys(await storedEntries(game)).filter((key) => key.startsWith("head/")).length).toBe(1);
});
