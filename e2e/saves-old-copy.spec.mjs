// An older copy of the file, which in Chromium shares this one's storage. It is taken from the repository's history.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./support/browsers.mjs";
import { call, expect, loseByHand, open, play, saved, state, test } from "./support/game.mjs";
import { storedMoves } from "./support/storage.mjs";

const position = async (page) => (({ board, score, moves }) => ({ board, score, moves }))(await state(page));

async function press(page, ...selectors) {
  for (const selector of selectors) await page.locator(selector).press("Enter");
}

for (const release of ["c668941", "3ff678e"]) {
  test(`the page of ${release} damages no ending, no day's result and no own game`, async ({ game, folder, address }) => {
    const { status, stdout } = spawnSync("git", ["show", `${release}:2048.html`], { cwd: root, maxBuffer: 1 << 24 });
    test.skip(status !== 0, "the repository's history is not here");
    writeFileSync(join(folder, "old.html"), stdout);

    const ending = await loseByHand(game);
    for (let undone = 0; undone < 40; undone++) await game.keyboard.press("Control+z");
    await play(game, 3);
    const own = await position(game);
    await press(game, "#open-menu", "dialog #today");
    const day = await loseByHand(game);
    await saved(game);

    await open(game, pathToFileURL(join(folder, "old.html")).href);
    expect(await position(game)).toEqual(own);
    await play(game, 1);
    const playedOn = await position(game);
    await saved(game);
    if (release === "3ff678e") {
      // Its undo makes its own record of the day unfinished.
      await press(game, "#open-menu", "#open-archive");
      await game.locator("#games li").filter({ hasText: `${day.score.toLocaleString("en-US")} points` }).getByRole("button", { name: "Resume" }).press("Enter");
      await expect.poll(async () => (await state(game)).over).toBe(true);
      await call(game, "undo");
      await saved(game);
    }
    await call(game, "newGame", { seed: "tea" });
    await play(game, 2);
    await saved(game);

    await open(game, address);
    await press(game, "#go-back");
    await expect.poll(() => position(game)).toEqual(playedOn);
    expect(await storedMoves(game)).toEqual(expect.arrayContaining([2, ending.moves]));
    await press(game, "#open-menu", "#open-calendar");
    await expect(game.locator("#day-result h3")).toContainText("· finished");
    await expect(game.locator("#day-result")).toContainText(day.score.toLocaleString("en-US"));
  });
}
