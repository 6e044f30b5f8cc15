import { chromium } from "@playwright/test";
import { join } from "node:path";
import { chromiumOptions } from "../e2e/support/browsers.mjs";
import { makeLargeBackup } from "../e2e/support/storage.mjs";
import { growGame, interleaved, median, openGame, report, timePerKey, timeToFirstBoard } from "./timing.mjs";

/** Two pages with like boards, of which one has a long history behind it. */
async function longGame(browser, address, moves) {
  const [long, short] = [await openGame(browser, address), await openGame(browser, address)];
  await growGame(long, moves);
  await short.evaluate((state) => game2048.newGame({ board: state.board, score: state.score }), await long.evaluate(() => game2048.state()));
  await growGame(short, 10, 0);
  report(`a key at move ${moves} and at move 10`, await interleaved(21, [long, short].map((page) => () => timePerKey(page, 20, 10))));

  const replay = await long.evaluate(() => game2048.exportGame("verse"));
  const imports = [];
  for (let round = 0; round < 3; round++) {
    imports.push(await short.evaluate((text) => {
      const started = performance.now();
      game2048.importGame(text);
      return performance.now() - started;
    }, replay));
    await short.waitForTimeout(1000);
  }
  for (const button of ["#open-menu", "#open-archive", "#games [id^='review-']", "#all-moves"]) await short.locator(button).first().press("Enter");
  await short.waitForSelector("#scrubber");
  const seeks = await short.locator("#scrubber").evaluate((scrubber) => Array.from({ length: 50 }, (_, step) => {
    const started = performance.now();
    scrubber.value = (step * 7919) % scrubber.max;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.getBoundingClientRect();
    return performance.now() - started;
  }));
  console.log(`${moves} moves: import ${median(imports).toFixed(0)} ms; seek with layout ${median(seeks).toFixed(1)} ms, at worst ${Math.max(...seeks).toFixed(1)} ms`);
  await Promise.all([long.close(), short.close()]);
}

async function largeArchive(folder, address) {
  const [full, empty] = await Promise.all(["full", "empty"].map((name) => chromium.launchPersistentContext(join(folder, name), chromiumOptions)));
  for (const [games, added] of [[1000, 1000], [10_000, 9000]]) {
    const page = await openGame(full, address);
    await page.evaluate(async (added) => {
      for (let game = 0; game < added; game++) {
        game2048.newGame();
        for (let turn = 0; turn < 40; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
        if (game % 100 === 0) await new Promise((resolve) => setTimeout(resolve, 50));
      }
    }, added);
    await page.waitForTimeout(3000);
    await page.click("#open-menu");
    const opening = await page.evaluate(async () => {
      const started = performance.now();
      document.getElementById("open-archive").click();
      while (!document.querySelector("#games li")) await new Promise(requestAnimationFrame);
      return performance.now() - started;
    });
    await page.close();
    report(`first board with ${games} games and with none`, await interleaved(25, [full, empty].map((profile) => () => timeToFirstBoard(profile, address))));
    console.log(`${games} games: the archive opens in ${opening.toFixed(0)} ms`);
  }
  await Promise.all([full.close(), empty.close()]);
}

/** Runs in the page, and keeps hold of the module's memory, which only ever grows. */
function watchMemory() {
  const exportsOf = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports").get;
  Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
    get() {
      window.moduleMemory = exportsOf.call(this).memory;
      return exportsOf.call(this);
    },
  });
}

/** Restores games of 40 moves into an empty profile. The time is that of all the browser's processes. */
export async function largeRestore(folder, address, games) {
  const profile = await chromium.launchPersistentContext(join(folder, `restore-${games}`), chromiumOptions);
  await profile.addInitScript(watchMemory);
  const [page, cdp] = [await openGame(profile, address), await profile.browser().newBrowserCDPSession()];
  const cpuSeconds = async () => (await cdp.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await page.evaluate(() => {
    for (let turn = 0; game2048.state().moves < 40; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
  });
  const megabytes = (await page.evaluate(makeLargeBackup, games)) / 1e6;
  const before = await cpuSeconds();
  const { added } = await page.evaluate(() => game2048.restore(window.largeBackup));
  const [seconds, memory] = [(await cpuSeconds()) - before, await page.evaluate(() => window.moduleMemory.buffer.byteLength / 1e6)];
  console.log(`restoring ${added} games from ${megabytes.toFixed(1)} MB: ${seconds.toFixed(1)} s of CPU, ${memory.toFixed(0)} MB in the module`);
  await profile.close();
}

export async function saves({ browser, folder, address }) {
  for (const moves of [40_000, 400_000]) await longGame(browser, address, moves);
  await largeArchive(folder, address);
  for (const games of [5000, 60_000]) await largeRestore(folder, address, games);
}
