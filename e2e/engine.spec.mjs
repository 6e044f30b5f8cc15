import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { call, drawnBoard, expect, loseGame, open, play, reload, setUp, state, tap, test, worded } from "./support/game.mjs";

test("a hint shows on the board by button and by key, and the worker starts only then", async ({ game }) => {
  await setUp(game, "2 4 8 16", "4 8 16 32", "8 16 32 64");
  expect(game.workers()).toHaveLength(0);
  await game.click("#hint");
  await expect(game.locator("#arrow")).toHaveAttribute("data-direction", "down");
  await expect(game.locator("#status")).toHaveText(worded("MeritOnlyMove", "Down"));
  await game.keyboard.press("ArrowDown");
  await expect(game.locator("#arrow")).toBeHidden();
  await game.keyboard.press("t");
  await expect(game.locator("#arrow")).toBeVisible();
  expect(game.workers()).toHaveLength(1);
});

test("the page and the command agree to the digit", async ({ game }) => {
  test.skip(!process.env.POCKET2048, "POCKET2048 does not name the command");
  const command = (name, input) => JSON.parse(execFileSync(process.env.POCKET2048, [name, "-", "--json"], { input }));
  for (const board of ["0000000000021002", "db90ca8076211111", "01123135", "2x3:120031", "dcb9467801450023", "edcba98701230011", "hgf0123400110021", "1212212112122121", "123001210", "263113733201", "0120034005600780".repeat(4)]) {
    await call(game, "importGame", board);
    expect(await call(game, "hint"), board).toEqual(command("hint", board));
    expect(await call(game, "analyse", (await state(game)).board), board).toEqual(command("analyse", board));
  }
  await loseGame(game);
  expect({ ...(await call(game, "review")), file: "-" }).toEqual(command("review", await call(game, "exportGame")));
});

test("autoplay plays a copy, from watchable to flat out, and stops at any input", async ({ game }) => {
  const own = await play(game, 10);
  for (const stop of [() => game.keyboard.press("x"), () => tap(game, "#board"), () => game.keyboard.press("ArrowLeft")]) {
    const start = (await state(game)).moves;
    await tap(game, "#open-menu", "#start-autoplay", game.getByRole("button", { name: "Flat out" }));
    await expect.poll(async () => (await state(game)).moves).toBeGreaterThan(start + 30);
    await stop();
    const stopped = await state(game);
    await game.waitForTimeout(200);
    expect([await state(game), await drawnBoard(game), stopped.best]).toEqual([stopped, stopped.board, own.best]);
  }
  await reload(game);
  await tap(game, game.getByRole("button", { name: worded("BackToMyGame") }));
  await expect.poll(() => state(game)).toEqual(own);
});

const FAULTS = {
  "cannot be made": (page) => page.addInitScript(() => delete window.Worker),
  "throws": (page) => page.addInitScript(() => (URL.createObjectURL = ((create) => () => create(new Blob(["throw 1"])))(URL.createObjectURL))),
  "finds the file's end cut off": (_, address) => writeFileSync(new URL(address), readFileSync(new URL(address)).subarray(0, -5000)),
};
for (const [fault, cause] of Object.entries(FAULTS)) {
  test(`when the worker ${fault}, the game says so and goes on`, async ({ page, address, problems }) => {
    await cause(page, address);
    await open(page, address);
    await page.click("#hint");
    await expect(page.locator("#notices")).toContainText(worded("EngineFailed"));
    await expect(call(page, "hint")).rejects.toThrow("worker failed");
    expect((await play(page, 3)).moves).toBe(3);
    if (fault === "throws") problems.length = 0;
  });
}
