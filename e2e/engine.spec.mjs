import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { call, drawnBoard, expect, loseGame, open, openPanel, play, setUp, state, test } from "./support/game.mjs";

test("a hint shows on the board by button and by key, and the worker starts only then", async ({ game }) => {
  await setUp(game, "2 4 8 16", "4 8 16 32", "8 16 32 64");
  expect(game.workers()).toHaveLength(0);
  await game.click("#hint");
  await expect(game.locator("#arrow")).toHaveAttribute("data-direction", "down");
  await expect(game.locator("#status")).toHaveText("Hint: Down.");
  await game.keyboard.press("ArrowDown");
  await expect(game.locator("#arrow")).toBeHidden();
  await game.keyboard.press("t");
  await expect(game.locator("#arrow")).toBeVisible();
  expect(game.workers()).toHaveLength(1);
});

test("the page and the command agree to the digit", async ({ game }) => {
  test.skip(!process.env.POCKET2048, "POCKET2048 does not name the command");
  const command = (name, input) => JSON.parse(execFileSync(process.env.POCKET2048, [name, "-", "--json"], { input }));
  for (const board of ["0000000000021002", "dcb9467801450023", "edcba98701230011", "hgf0123400110021", "1212212112122121", "123001210", "263113733201", "0120034005600780".repeat(4)]) {
    await call(game, "importGame", board);
    expect(await call(game, "hint"), board).toEqual(command("hint", board));
  }
  await loseGame(game);
  expect(await call(game, "review")).toEqual(command("review", await call(game, "exportGame")));
});

test("autoplay runs from watchable to flat out, stops at any input and is marked", async ({ game }) => {
  for (const stop of [() => game.keyboard.press("x"), () => game.click("#board"), () => game.keyboard.press("ArrowLeft")]) {
    const start = (await state(game)).moves;
    await game.click("#open-menu");
    await game.click("#start-autoplay");
    if (start === 0) for (const speed of ["steady", "fast"]) await game.getByRole("button", { name: `Speed: ${speed}` }).click();
    await expect.poll(async () => (await state(game)).moves).toBeGreaterThan(start + 100);
    await stop();
    const stopped = await state(game);
    await game.waitForTimeout(200);
    expect([await state(game), await drawnBoard(game), stopped.best]).toEqual([stopped, stopped.board, 0]);
  }
  await openPanel(game, "archive");
  await expect(game.locator("#games li")).toContainText(["autoplay"]);
});

const FAULTS = {
  "cannot be made": (page) => page.addInitScript(() => delete window.Worker),
  "throws": (page) => page.addInitScript(() => (URL.createObjectURL = ((create) => () => create(new Blob(["throw 1"])))(URL.createObjectURL))),
  "finds the file's end cut off": (_, address) => writeFileSync(new URL(address), readFileSync(new URL(address)).subarray(0, -5000)),
};
for (const [fault, cause] of Object.entries(FAULTS)) {
  test(`when the worker ${fault}, the game says so and goes on`, async ({ page, address }) => {
    await cause(page, address);
    await open(page, address);
    await page.click("#hint");
    await expect(page.locator("#status")).toContainText("The engine could not run");
    await expect(call(page, "hint")).rejects.toThrow("worker failed");
    expect((await play(page, 3)).moves).toBe(3);
  });
}

test("a review leads to a key moment, hides the answer until a choice, and plays on from there", async ({ game }) => {
  const end = await loseGame(game);
  const { moves, moments } = await call(game, "review");
  await game.getByRole("button", { name: "Review", exact: true }).click();
  await expect(game.locator("#coach")).toContainText(/of your real choices were sound.*Key moments.*(last avoidable mistake|bad luck)/);
  await game.getByText("Timeline as text").click();
  await expect(game.locator("#timeline-list")).toContainText(`Move ${moments[0] + 1}: ${moves[moments[0]].grade}`);

  await game.getByRole("button", { name: `Move ${moments[0] + 1}`, exact: true }).click();
  await expect(game.locator("#speech")).toContainText("Find a better move");
  await expect(game.locator("#arrow")).toBeHidden();
  const board = await drawnBoard(game);
  await game.click(`#${moves[moments[0]].best}`);
  await expect(game.locator("#coach")).toContainText("Yes!");
  await expect(game.locator("#arrow")).toHaveAttribute("data-direction", moves[moments[0]].best);
  expect(await state(game)).toEqual(end);

  await game.click("#branch");
  expect(await state(game)).toMatchObject({ board, moves: moments[0] });
  await game.getByRole("button", { name: "Go back" }).click();
  await expect.poll(() => state(game)).toEqual(end);
});

test("a long review on another size shows progress, never blocks play and can be cancelled", async ({ game }) => {
  await game.evaluate(() => {
    game2048.newGame({ rows: 8, cols: 8, seed: 1 });
    for (let turn = 0; turn < 30_000; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
  });
  const review = () => game.click("#open-menu").then(() => game.click("#start-review"));
  await review();
  await expect.poll(() => game.locator("#progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await game.getByRole("button", { name: "Cancel" }).click();
  await expect(game.locator("#progress")).toBeHidden();
  await review();
  await game.click("#leave-replay");
  const before = await state(game);
  expect((await play(game, 5)).moves).toBe(before.moves + 5);
  expect((await call(game, "hint")).direction).toBeTruthy();

  await call(game, "newGame", { rows: 3, cols: 3 });
  await play(game, 10);
  await review();
  await expect(game.locator("#coach")).toContainText("Advice is weaker");
});
