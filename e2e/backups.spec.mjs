// Backups, restores and imports.
import { readFileSync } from "node:fs";
import { call, drawnBoard, expect, open, openPanel, play, reload, saved, state, test } from "./support/game.mjs";
import { fixture, holdLock, makeLargeBackup, neighbour, storedMoves } from "./support/storage.mjs";

const file = (text) => ({ name: "backup.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

/** Makes the next move one that `play` would not, or did not. */
const stray = (page, from) => page.evaluate((from) => {
  for (const direction of ["up", "right", "down", "left"]) {
    const before = game2048.state().moves;
    game2048.move(direction);
    if (game2048.state().moves === before) continue;
    if (JSON.stringify(game2048.state().board) !== JSON.stringify(from)) return;
    game2048.undo();
  }
}, from);

test("games(), backup() and restore() carry everything to another device", async ({ browser, game, address }) => {
  const describe = async (rows, cols, { score, moves }) => ({ code: await call(game, "exportGame", "code"), rows, cols, score, moves });
  const first = await describe(4, 4, await play(game, 6));
  await call(game, "newGame", { rows: 3, cols: 5 });
  const played = await play(game, 4);
  const games = [await describe(3, 5, played), first];
  expect(await call(game, "games")).toEqual(games);
  const elsewhere = await open(await browser.newPage(), address);
  expect(await call(elsewhere, "games")).toEqual([]);
  const backup = await call(game, "backup");
  expect(await call(elsewhere, "restore", backup)).toEqual({ added: 2, known: 0 });
  expect([await state(elsewhere), await call(elsewhere, "games")]).toEqual([played, games]);
  await reload(elsewhere);
  expect(await call(elsewhere, "restore", backup)).toEqual({ added: 0, known: 2 });
  await expect(call(elsewhere, "restore", "hello")).rejects.toThrow("not a backup");
  await elsewhere.close();
});

test("a line that undo replaced comes back beside the new one, and restoring each way doubles nothing", async ({ browser, game, address }) => {
  const fifth = await play(game, 5);
  await play(game, 7);
  const backup = await call(game, "backup");
  for (let undone = 0; undone < 8; undone++) await call(game, "undo");
  await stray(game, fifth.board);
  const elsewhere = await open(await browser.newPage(), address);
  await call(elsewhere, "restore", backup);
  expect(await call(game, "restore", backup)).toEqual({ added: 1, known: 0 });
  for (const round of [1, 2]) {
    await Promise.all([play(game, 1), play(elsewhere, 1)]);
    await call(elsewhere, "restore", await call(game, "backup"));
    await call(game, "restore", await call(elsewhere, "backup"));
    expect([await storedMoves(game), await storedMoves(elsewhere)]).toEqual(Array(2).fill([5 + round, 12 + round]));
  }
  await elsewhere.close();
});

test("a code that is imported again and again is stored once, beside the game that it came from", async ({ game }) => {
  const shared = await play(game, 6);
  const code = await call(game, "exportGame", "code");
  await play(game, 3);
  for (let round = 0; round < 3; round++) {
    await call(game, "importGame", code);
    await reload(game);
    expect((await state(game)).board).toEqual(shared.board);
    await call(game, "newGame");
  }
  expect(await storedMoves(game)).toEqual([6, 9]);
});

test("a restore is reported only once it is stored", async ({ game, context, folder }) => {
  await saved(game);
  const release = await holdLock(await neighbour(context, folder));
  await game.setInputFiles("#backup-file", file(fixture("backup-v1.txt")));
  await expect(game.locator("#restoring")).toBeVisible();
  await expect(game.locator("#notices")).not.toContainText("restored");
  await release();
  await expect(game.locator("#notices")).toContainText("Games restored: 4.");
  expect(await state(game)).toEqual(JSON.parse(fixture("backup-v1.expected.txt").trim().split("\n").at(-1)));
  await expect(game.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a restore that does not fit says so in the dialog, and the running game is still saved", async ({ game }) => {
  await play(game, 5);
  await game.evaluate(makeLargeBackup, 500);
  await openPanel(game, "archive");
  await game.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key === "head/00000000012c0000") throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await game.setInputFiles("#backup-file", file(await game.evaluate(() => window.largeBackup)));
  await expect(game.locator("dialog #notices")).toContainText("stopped after 200 games");
  await game.keyboard.press("Escape");
  await play(game, 2);
  await saved(game);
  expect(await storedMoves(game)).toEqual([...Array(200).fill(5), 7]);
});

test("of several files given together, each is restored or refused by itself", async ({ game }) => {
  await play(game, 5);
  await game.evaluate(makeLargeBackup, 3);
  const texts = ["hello", fixture("backup-v1.txt"), await game.evaluate(() => window.largeBackup)];
  await game.setInputFiles("#backup-file", texts.map(file));
  await expect(game.locator("#notices p")).toContainText(["not a backup", "Games restored: 4.", "Games restored: 3."]);
  expect(await storedMoves(game)).toHaveLength(8);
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
  const [download] = await Promise.all([denied.waitForEvent("download"), denied.click("#export-now")]);
  const backup = readFileSync(await download.path(), "utf8");
  await denied.close();
  await openPanel(game, "archive");
  for (const message of ["Games restored: 1.", "Already here: 1."]) {
    await game.setInputFiles("#backup-file", file(backup));
    await expect(game.locator("#notices")).toContainText(message);
    await expect(game.locator("#games li")).toHaveCount(1);
  }
  expect(await state(game)).toEqual(played);
});
