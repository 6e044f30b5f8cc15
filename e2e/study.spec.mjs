import { call, drawnBoard, expect, loseByHand, loseGame, play, reload, state, tap, test } from "./support/game.mjs";

const key = (direction) => `Arrow${direction[0].toUpperCase()}${direction.slice(1)}`;

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a key moment is tried on the board, with the verdict and the step buttons in view", async ({ game }) => {
    const end = await loseGame(game);
    const { moves, moments, accuracy } = await call(game, "review");
    const { played, best } = moves[moments[0]];
    await tap(game, "#review");
    await expect(game.locator(".dial")).toHaveText(String(accuracy));
    await tap(game, `#moment-${moments[0]}`);
    await expect(game.locator("#speech")).toContainText("Find a better move");
    await expect(game.locator("#arrow")).toBeHidden();
    const board = await drawnBoard(game);
    await tap(game, `#${played}`);
    await expect(game.locator("#reason")).toContainText("is not it");
    expect(await drawnBoard(game)).not.toEqual(board);
    await tap(game, `#${best}`);
    await expect(game.locator("#reason")).toContainText("Yes!");
    await tap(game, "#leave-variation", "#step-on", "#step-back");
    await expect(game.locator("#arrow")).toHaveAttribute("data-direction", best);
    await game.locator(".coach").evaluate((coach) => coach.scrollTo(0, 0));
    for (const id of ["#board", "#verdict", "#moves", "#transport"]) await expect(game.locator(id)).toBeInViewport({ ratio: 0.99 });
    expect(await state(game)).toEqual(end);

    await tap(game, "#branch");
    expect(await state(game)).toMatchObject({ board, moves: moments[0] });
    await tap(game, "#go-back");
    await expect.poll(() => state(game)).toEqual(end);
  });

  test("a full board is set up with one tap a cell, and asked about again after its new tile", async ({ game }) => {
    const board = [[512, 256, 128, 64], [4, 8, 16, 32], [2, 2, 4, 8], [4, 8, 2, 4]];
    await tap(game, "#open-menu", "#start-set-up");
    await game.waitForTimeout(450);
    for (const tile of board.flat()) await game.tap(`#tile-${tile}`);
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

  test("practice gives puzzles from a finished game and lessons by swipe, and remembers", async ({ game, context }) => {
    await call(game, "newGame", { seed: 3 });
    const end = await loseByHand(game);
    await tap(game, "#open-menu", "#start-practice", "#start-puzzles");
    await game.keyboard.press(key((await call(game, "analyse", await drawnBoard(game))).direction));
    await expect(game.locator("#verdict")).toContainText("Yes!");
    await tap(game, "#to-practice", "#task-last-merges");
    const cdp = await context.newCDPSession(game);
    for (const [type, touchPoints] of [["touchStart", [{ x: 150, y: 150 }]], ["touchMove", [{ x: 220, y: 150 }]], ["touchEnd", []]]) {
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect(game.locator("#verdict")).toHaveText(/^Move 1: Right(best|good|mistake|blunder)$/);
    await reload(game);
    expect(await state(game)).toEqual(end);
    await tap(game, "#open-menu", "#start-practice");
    await expect(game.locator("#task-last-merges")).toContainText("0 of 1 made");
  });
});

test("the timeline and the keys move through a game", async ({ game }) => {
  const end = await loseGame(game);
  await tap(game, "#review");
  await game.waitForSelector("#accuracy");
  for (const [key, place] of [["Home", 0], [".", 1], ["Shift+ArrowRight", 2], ["End", end.moves]]) {
    await game.keyboard.press(key);
    await expect(game.locator("#title b")).toHaveText(`${place} of ${end.moves}`);
  }
  await tap(game, "#scrubber");
  await expect(game.locator("#title b")).toHaveText(new RegExp(`^(${[-1, 0, 1].map((off) => Math.round(end.moves / 2) + off).join("|")}) of`));
  await tap(game, "#run", "#replay-speed", "#replay-speed");
  await expect(game.locator("#title b")).toHaveText(`${end.moves} of ${end.moves}`);
});

test("a long review shows progress, lets a question pass and can be cancelled", async ({ game }) => {
  await game.evaluate(() => {
    game2048.newGame({ rows: 8, cols: 8, seed: 1 });
    for (let turn = 0; turn < 60_000; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
  });
  await tap(game, "#open-menu", "#start-review");
  await expect.poll(() => game.locator("#progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  expect((await call(game, "analyse", [[2, 2], [0, 0]])).direction).toBeTruthy();
  await tap(game, "#cancel-review");
  await expect(game.locator("#progress")).toBeHidden();
  await tap(game, "#start-review", "#leave");
  const before = await state(game);
  expect((await play(game, 5)).moves).toBe(before.moves + 5);
});
