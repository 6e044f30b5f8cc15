import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./support/browsers.mjs";
import { call, expect, open, openPanel, play, reload, state, tap, test, worded } from "./support/game.mjs";
import { whileServed } from "./support/server.mjs";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const file = (buffer) => ({ name: "game.vrs", mimeType: "application/octet-stream", buffer });

test("a game travels as a code, a file, a paste and a drop", async ({ game }) => {
  const played = await play(game, 25);
  await openPanel(game, "share");
  await tap(game, "#share-more");
  await expect(game.locator("#copy-link")).toBeHidden();
  await tap(game, "#copy-code");
  await expect(game.locator("#notices")).toHaveText("Copied.");
  const code = await clipboard(game);
  const [download] = await Promise.all([game.waitForEvent("download"), tap(game, "#save-verse")]);
  const verse = readFileSync(await download.path());
  expect(verse).toHaveLength(6 + 3 * 27);
  await game.keyboard.press("Escape");

  const ways = [
    async () => {
      await openPanel(game, "import");
      await game.fill("#import-text", code.replace(/.{20}/g, "$&\n"));
      await tap(game, "#import-now");
    },
    async () => {
      await openPanel(game, "import");
      const [chooser] = await Promise.all([game.waitForEvent("filechooser"), tap(game, "#choose-file")]);
      await chooser.setFiles(file(verse));
    },
    async () => {
      await game.keyboard.press("ControlOrMeta+v");
      await expect(game.locator("#notices")).toContainText("You pasted a game: 4×4, 25 moves");
      expect((await state(game)).moves).toBe(0);
      await tap(game, "#offer-0");
    },
    () => game.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.vrs"));
      document.getElementById("board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...verse]),
  ];
  for (const bringIn of ways) {
    await tap(game, "#new-game");
    await bringIn();
    await expect.poll(() => state(game)).toEqual(played);
  }
});

test("a hosted page shares links, and opening one keeps the running game", async ({ page, browser }) => {
  await whileServed(async (address) => {
    const shared = await play(await open(page, address), 12);
    await openPanel(page, "share");
    await tap(page, "#share-more", "#copy-link");
    const link = await clipboard(page);
    expect(link).toBe(`${address}#${await call(page, "exportGame")}`);
    expect((await call(page, "hint")).direction).toBeTruthy();
    await call(page, "newGame");
    await page.goto("about:blank");
    await open(page, link);
    await expect(page.locator("#notices")).toContainText(worded("LinkIsOwn"));
    expect(await call(page, "games")).toHaveLength(1);

    page = await open(await browser.newPage(), address);
    const running = await play(page, 4);
    await page.goto("about:blank");
    await open(page, link);
    await expect(page.locator("#notices")).toContainText("This is someone’s game: 4×4, 12 moves");
    expect([(await state(page)).board, page.url()]).toEqual([shared.board, address]);
    await tap(page, "#go-back");
    await expect.poll(() => state(page)).toEqual(running);
    await page.goto(link.slice(0, -3));
    await expect(page.locator("#notices")).toContainText(worded("CodeCutShort"));
    await reload(page);
    expect(await state(page)).toEqual(running);
    await page.close();
  });
});

test("bad input names its cause and changes nothing", async ({ game }) => {
  const before = await play(game, 5);
  await openPanel(game, "import");
  const inputs = [["4x4-1_00000g000", worded("MoveBlocked", "1")], ["REPLAY_v1", "2048-next"], ["<img src=x>", "not a game code"], ["0".repeat(17 << 20), "16 MB"]];
  for (const [text, cause] of inputs) {
    await game.setInputFiles("#game-file", file(Buffer.from(text)));
    await expect(game.locator("#notices")).toContainText(cause);
  }
  expect(await state(game)).toEqual(before);
});

test("a board saved as UTF-16 reads as a clean one does", async ({ game }) => {
  await game.setInputFiles("#game-file", file(Buffer.from("\ufeff2\t0\r\n0\t64\r\n", "utf16le")));
  await expect.poll(async () => (await state(game)).board).toEqual([[2, 0], [0, 64]]);
});

test("without a clipboard or a working share sheet, text is still copied", async ({ page, address }) => {
  await page.addInitScript(() => {
    navigator.share = () => Promise.reject(new DOMException("refused", "NotAllowedError"));
    navigator.clipboard.writeText = undefined;
  });
  await openPanel(await open(page, address), "share");
  await tap(page, "#copy-result");
  await expect(page.locator("#notices")).toHaveText("Copied.");
  expect(await clipboard(page)).toMatch(/^2048 · 4×4\n0 points/);
});

test("the reference replays import from their files", async ({ game }) => {
  const folder = join(root, "../shared/data/replays");
  test.skip(!existsSync(folder), "the reference data is not beside the repository");
  for (const [name, { moves, score, over, board }] of Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"))))) {
    await game.setInputFiles("#game-file", join(folder, name));
    await expect.poll(() => state(game)).toMatchObject({ moves, score, over });
    expect(await call(game, "exportGame", "board")).toBe(board);
  }
});
