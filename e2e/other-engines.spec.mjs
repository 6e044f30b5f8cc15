import { expect, test } from "./support/game.mjs";
import { ENGINES } from "./support/other-engines.mjs";

for (const { name, isInstalled, launch } of ENGINES) {
  test(`${name}: load, keys, save, reload, two tabs, import and a hint`, async ({ folder, address }) => {
    test.skip(!isInstalled && !process.env.REQUIRE_ALL_BROWSERS, `${name} is not installed`);
    const browser = await launch(folder);
    const state = (tab) => tab.run("game2048.ready.then(() => game2048.state())");
    const circle = async (tab) => {
      for (const key of ["ArrowLeft", "ArrowDown", "d", "w"]) await tab.press(key);
      return state(tab);
    };
    try {
      const first = await browser.openTab(address);
      expect((await state(first)).board.flat().filter(Boolean)).toHaveLength(2);
      const played = await circle(first);
      expect(played.moves).toBeGreaterThanOrEqual(3);
      await first.reload();
      expect(await state(first)).toEqual(played);
      const drawn = await first.run(`[...document.querySelectorAll("#tiles .still b")].filter((tile) => tile.offsetWidth > 40).map((tile) => Number(tile.textContent))`);
      expect(drawn.sort()).toEqual(played.board.flat().filter(Boolean).sort());
      expect(await first.run(`document.getElementById("warning") === null`)).toBe(true);

      const second = await browser.openTab(address);
      expect(await state(second)).toEqual(played);
      const ahead = await circle(second);
      await first.front();
      await expect.poll(() => state(first)).toEqual(ahead);

      expect(await first.run(`game2048.importGame("replay_(!äfC")`)).toMatchObject({ moves: 3, score: 8 });
      const { direction } = await first.run("game2048.hint()");
      await expect.poll(() => first.run(`document.getElementById("arrow")?.dataset.direction`)).toBe(direction);
    } finally {
      await browser.close();
    }
  });
}
