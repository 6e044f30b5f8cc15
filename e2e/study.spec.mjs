import { call, drawnBoard, expect, loseByHand, loseGame, play, reload, state, storedEntries, tap, test } from "./support/game.mjs";
import { clipped } from "./support/screens.mjs";

/** Swipes across the board with a finger. */
async function swipe(page, direction) {
  const [x, y] = { up: [0, -70], down: [0, 70], left: [-70, 0], right: [70, 0] }[direction];
  const cdp = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [{ x: 180, y: 190 }]], ["touchMove", [{ x: 180 + x, y: 190 + y }]], ["touchEnd", []]]) {
    await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

async function expectAllInView(page) {
  expect(await clipped(page)).toEqual([]);
  expect(await page.locator("#middle").evaluate((middle) => middle.scrollHeight - middle.clientHeight)).toBeLessThanOrEqual(1);
}

for (const locale of ["en-GB", "zh-CN"]) {
  test.describe(`on a phone in ${locale}`, () => {
    test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, locale });

    test("the review goes from its cause through each key moment to a lesson, with nothing out of view", async ({ game }) => {
      const end = await loseGame(game);
      const { moves, moments, accuracy } = await call(game, "review");
      const corner = async (id) => game.locator(id).boundingBox().then(({ x, y, width, height }) => [x + width, y + height].map(Math.round));
      await tap(game, "#review");
      await expect(game.locator("#accuracy b")).toContainText(`${accuracy}/100`);
      await expectAllInView(game);
      expect(await game.locator("button:visible").count()).toBeLessThanOrEqual(8);
      const [mainButton, board] = [await corner("#key-moments"), await game.locator("#board").boundingBox()];

      await tap(game, "#key-moments");
      for (const index of moments) {
        await expect(game.locator("#title")).toContainText(String(index + 1));
        await expectAllInView(game);
        const before = await drawnBoard(game);
        await swipe(game, moves[index].played);
        await expect.poll(() => drawnBoard(game)).not.toEqual(before);
        await expectAllInView(game);
        await tap(game, `#${moves[index].best}`);
        await expect(game.locator("#evidence")).toBeInViewport({ ratio: 0.99 });
        await expectAllInView(game);
        expect([await corner("#next-moment"), await game.locator("#board").boundingBox()]).toEqual([mainButton, board]);
        await tap(game, "#next-moment");
      }
      await expectAllInView(game);
      await tap(game, "#page-back", "#all-moves");
      await expect(game.locator("#arrow")).toBeVisible();
      await expectAllInView(game);
      await tap(game, "#more");
      await expectAllInView(game);
      await tap(game, "#more", "#page-back", "#key-moments");
      for (let moment = 0; moment < 2 * moments.length; moment++) await tap(game, "#bottom button:last-child");
      await tap(game, "#habit-lesson");
      await expect(game.locator("#habit-lesson")).toBeHidden();
      expect(await state(game)).toEqual(end);
    });
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a bar under a chance is as long as that chance", async ({ game }) => {
    await tap(game, "#open-menu", "#start-set-up");
    await game.fill("#board-text", "edcb789a30351442");
    await tap(game, "#analyse");
    await expect(game.locator("#left")).toContainText("%");
    for (const button of await game.locator("#moves button").all()) {
      const percent = Number((await button.innerText()).match(/\d+/)[0]);
      const thousandths = await button.locator("i").evaluate((bar) => Number(bar.style.getPropertyValue("--share")));
      expect(Math.abs(thousandths / 10 - percent)).toBeLessThanOrEqual(1);
    }
  });

  test("a full board is set up with one tap a cell, survives a reload, and is asked about again after its new tile", async ({ game }) => {
    const board = [[512, 256, 128, 64], [4, 8, 16, 32], [2, 2, 4, 8], [4, 8, 2, 4]];
    await tap(game, "#open-menu", "#start-set-up");
    await game.waitForTimeout(450);
    for (const tile of board.flat()) await game.tap(`#tile-${tile}`);
    await reload(game);
    expect(await drawnBoard(game)).toEqual(board);
    await tap(game, "#analyse");
    const { direction } = await call(game, "analyse", board);
    await expect(game.locator("#arrow")).toHaveAttribute("data-direction", direction);
    await tap(game, "#left");
    const before = (await drawnBoard(game))[2][3];
    await tap(game, "#spot-3-4");
    const after = await drawnBoard(game);
    expect(after[2]).toEqual([4, 4, 8, 6 - before]);
    await expect(game.locator("#arrow")).toHaveAttribute("data-direction", (await call(game, "analyse", after)).direction);
  });
});

test("the timeline and the keys move through a game", async ({ game }) => {
  const end = await loseGame(game);
  await tap(game, "#review", "#all-moves");
  for (const [key, move] of [["Home", 1], [".", 2], ["Shift+ArrowRight", 3]]) {
    await game.keyboard.press(key);
    await expect(game.locator("#title")).toHaveText(`Move ${move} of ${end.moves}`);
  }
  await tap(game, "#scrubber");
  await expect(game.locator("#title")).toHaveText(new RegExp(` (${[0, 1, 2].map((off) => Math.round(end.moves / 2) + off).join("|")}) of`));
  await tap(game, "#run", "#replay-speed", "#replay-speed");
  await expect.poll(() => drawnBoard(game)).toEqual(end.board);
});

test("a long review shows progress, lets a question pass and can be left", async ({ game }) => {
  await game.evaluate(() => {
    game2048.newGame({ rows: 8, cols: 8, seed: 1 });
    for (let turn = 0; turn < 60_000; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
  });
  await tap(game, "#open-menu", "#start-review");
  await expect.poll(() => game.locator("#progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  expect((await call(game, "analyse", [[2, 2], [0, 0]])).direction).toBeTruthy();
  await tap(game, "#leave");
  const before = await state(game);
  expect((await play(game, 5)).moves).toBe(before.moves + 5);
});

test("a finished game gets its accuracy without being reviewed", async ({ game }) => {
  await loseByHand(game);
  const isGraded = async () => Object.keys(await storedEntries(game)).some((key) => key.startsWith("accuracy/"));
  await expect.poll(isGraded, { timeout: 20_000 }).toBe(true);
});
