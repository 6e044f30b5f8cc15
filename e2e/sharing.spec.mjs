import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./support/browsers.mjs";
import { call, expect, open, openPanel, play, reload, state, test } from "./support/game.mjs";
import { whileServed } from "./support/server.mjs";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const file = (buffer) => ({ name: "game.vrs", mimeType: "application/octet-stream", buffer });

test("a game travels as a code, a file, a paste and a drop", async ({ game }) => {
  const played = await play(game, 25);
  await openPanel(game, "share");
  await expect(game.locator("#copy-link")).toBeHidden();
  await game.click("#copy-code");
  await expect(game.locator("#panel-notice")).toHaveText("Copied.");
  const code = await clipboard(game);
  const [download] = await Promise.all([game.waitForEvent("download"), game.click("#save-verse")]);
  const verse = readFileSync(await download.path());
  expect(verse).toHaveLength(6 + 3 * 27);
  await game.keyboard.press("Escape");

  const ways = [
    async () => {
      await openPanel(game, "import");
      await game.fill("#import-text", code.replace(/.{20}/g, "$&\n"));
      await game.click("#import-now");
    },
    async () => {
      await openPanel(game, "import");
      const [chooser] = await Promise.all([game.waitForEvent("filechooser"), game.click("#choose-file")]);
      await chooser.setFiles(file(verse));
    },
    () => game.keyboard.press("ControlOrMeta+v"),
    () => game.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.vrs"));
      document.getElementById("board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...verse]),
  ];
  for (const bringIn of ways) {
    await game.click("#new-game");
    await bringIn();
    await expect.poll(() => state(game)).toEqual(played);
  }
});

test("a hosted page shares links, and opening one keeps the running game", async ({ page }) => {
  await whileServed(async (address) => {
    const shared = await play(await open(page, address), 12);
    await openPanel(page, "share");
    await page.click("#copy-link");
    const link = await clipboard(page);
    expect(link).toBe(`${address}#${await call(page, "exportGame")}`);
    expect((await call(page, "hint")).direction).toBeTruthy();
    await call(page, "newGame");
    const running = await play(page, 4);
    await page.goto("about:blank");
    await open(page, link);
    expect([(await state(page)).board, page.url()]).toEqual([shared.board, address]);
    await page.getByRole("button", { name: "Go back" }).click();
    await expect.poll(() => state(page)).toEqual(running);
    await page.goto(link.slice(0, -3));
    await expect(page.locator("#status")).toContainText("the code is cut short");
    await reload(page);
    expect(await state(page)).toEqual(running);
  });
});

test("bad input names its cause, changes nothing, and stays text", async ({ game }) => {
  const before = await play(game, 5);
  await openPanel(game, "import");
  const inputs = [["4x4-1_00000g000", "move 1 changes nothing"], ["REPLAY_v1", "2048-next"], ["<img src=x>", "not a game code"], ["0".repeat(17 << 20), "16 MB"]];
  for (const [text, cause] of inputs) {
    await game.setInputFiles("#game-file", file(Buffer.from(text)));
    await expect(game.locator("#panel-notice")).toContainText(cause);
  }
  expect(await state(game)).toEqual(before);
  await call(game, "newGame", { seed: "<b id=injected>{0}" });
  await openPanel(game, "share");
  await expect(game.locator("#result")).toContainText("seed <b id=injected>{0}");
  await expect(game.locator("#injected")).toHaveCount(0);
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

test("today's game takes its seed from the date, and its result is one line", async ({ game }) => {
  await game.clock.setFixedTime(new Date(2031, 0, 31, 12));
  await openPanel(game, "boards");
  await game.click("#today");
  const today = await call(game, "exportGame");
  await openPanel(game, "boards");
  await game.fill("#seed", "2031-01-31");
  await game.keyboard.press("Enter");
  expect(await call(game, "exportGame")).toBe(today);
  await openPanel(game, "share");
  await game.click("#copy-result");
  expect(await clipboard(game)).toMatch(/^2048 4×4: score 0, top tile \d, moves 0, seed 2031-01-31 \(chosen seed\)$/);
});
