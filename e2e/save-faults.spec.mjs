// Saving, when the database is late, broken, full or damaged.
import { call, drawnBoard, expect, open, openPanel, play, reload, saved, state, storedEntries, test, worded } from "./support/game.mjs";
import { holdLock, installFaults, neighbour, rescues, storedMoves } from "./support/storage.mjs";

test("behind another page's lock the game is late, not lost, and its rescue waits", async ({ game, context, folder }) => {
  await play(game, 10);
  await saved(game);
  const release = await holdLock(await neighbour(context, folder));
  const played = await play(game, 5);
  await reload(game);
  await expect(game.locator("#warning")).toBeVisible();
  expect(await rescues(game)).toBe(1);
  await release();
  await expect(game.locator("#warning")).toBeHidden();
  await expect.poll(() => rescues(game)).toBe(0);
  expect([await state(game), await storedMoves(game)]).toEqual([played, [15]]);
});

for (const moves of [0, 3]) {
  test(`after failed reads and ${moves} moves on a stand-in, the stored game is still there`, async ({ game }) => {
    const old = await play(game, 10);
    await saved(game);
    await game.addInitScript(installFaults, { reads: 1e9, writes: 1e9 });
    await reload(game);
    await expect(game.locator("#warning")).toBeVisible();
    await play(game, moves);
    await game.evaluate(() => void (window.faults = {}));
    await expect(game.locator("#warning")).toBeHidden();
    if (moves > 0) {
      await expect(game.locator("#notices")).toContainText(worded("BothKept"));
      expect(await storedMoves(game)).toEqual([3, 10]);
      await game.locator("#notices").getByRole("button", { name: "Open" }).press("Enter");
    }
    await expect.poll(async () => (await state(game)).board).toEqual(old.board);
    expect(await drawnBoard(game)).toEqual(old.board);
  });
}

test("one aborted read at start goes unnoticed", async ({ game }) => {
  const played = await play(game, 10);
  await saved(game);
  await game.addInitScript(installFaults, { reads: 1 });
  await reload(game);
  expect(await state(game)).toEqual(played);
  expect(await game.evaluate(() => window.faults.reads)).toBeLessThan(0);
});

test("with writes failing, a hidden page that is then killed keeps its moves", async ({ game, context, address }) => {
  await play(game, 10);
  await saved(game);
  await game.evaluate(installFaults, { writes: 1e9 });
  const played = await play(game, 10);
  await game.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    // A killed page gets no further word in.
    Storage.prototype.setItem = null;
  });
  await game.goto("about:blank");
  expect(await state(await open(await context.newPage(), address))).toEqual(played);
});

const brokenConnections = {
  "aborts everything": () => {
    const begin = IDBDatabase.prototype.transaction;
    let broken;
    IDBDatabase.prototype.transaction = function (...parts) {
      const transaction = begin.apply(this, parts);
      if ((broken ??= this) === this) queueMicrotask(() => transaction.abort());
      return transaction;
    };
  },
  "never answers": () => {
    const get = IDBObjectStore.prototype.get;
    let broken;
    IDBObjectStore.prototype.get = function (key) {
      return (broken ??= this.transaction.db) === this.transaction.db ? {} : get.call(this, key);
    };
  },
};
for (const [name, breakConnection] of Object.entries(brokenConnections)) {
  test(`a connection that ${name} is opened again`, async ({ game, context, folder }) => {
    await play(game, 3);
    await saved(game);
    const other = await neighbour(context, folder);
    await game.evaluate(breakConnection);
    const played = await play(game, 4);
    const storedCursor = async () => Object.entries(await storedEntries(other)).find(([key]) => key.startsWith("head/"))[1].split(",")[8];
    await expect.poll(storedCursor).toBe(String(played.moves));
    await expect(game.locator("#warning")).toBeHidden();
  });
}

test("an empty database of our name is repaired", async ({ page, context, folder, address }) => {
  const other = await neighbour(context, folder);
  await other.evaluate(() => new Promise((done) => (indexedDB.open("pocket2048").onsuccess = ({ target }) => done(target.result.close()))));
  await open(page, address);
  await play(page, 4);
  await saved(page);
  await expect(page.locator("#warning")).toBeHidden();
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

test("a list of games that cannot be read does not claim to be empty", async ({ game }) => {
  await play(game, 5);
  await call(game, "newGame");
  await saved(game);
  await game.evaluate(installFaults, { reads: 1e9 });
  await openPanel(game, "archive");
  await expect(game.locator("dialog")).toContainText(worded("ListFailed"));
  await expect(call(game, "games")).rejects.toThrow("could not be read");
  await game.evaluate(() => void (window.faults = {}));
  await expect(game.locator("#games li")).toHaveCount(1);
});

for (const [damage, message] of [["1,scrambled", "damaged"], [{ not: "text" }, "damaged"], ["9,from the future", "newer"]]) {
  test(`a save of ${JSON.stringify(damage)} is set aside untouched and costs no other game`, async ({ game }) => {
    await play(game, 5);
    await call(game, "newGame");
    await play(game, 5);
    await saved(game);
    const key = `head/${(await storedEntries(game))["running/4x4"].split(",")[1]}`;
    await storedEntries(game, { [key]: damage });
    await reload(game);
    await expect(game.locator("#notices")).toContainText(message);
    await play(game, 2);
    await saved(game);
    expect((await storedEntries(game))[key]).toEqual(damage);
    expect(await storedMoves(game)).toEqual([2, 5]);
  });
}

test("a damaged pointer still leads to the game, and a pointer to nothing is reported", async ({ game }) => {
  const played = await play(game, 5);
  await saved(game);
  await storedEntries(game, { "running/4x4": "scrambled" });
  await reload(game);
  expect(await state(game)).toEqual(played);
  await storedEntries(game, { "running/4x4": "1,7be686d916231f2f,0d5e0722" });
  await reload(game);
  await expect(game.locator("#notices")).toContainText(worded("GameGone"));
  expect(await storedMoves(game)).toEqual([5]);
});
