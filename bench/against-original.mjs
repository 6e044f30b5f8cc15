import { chromium } from "@playwright/test";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { chromiumOptions } from "../e2e/support/browsers.mjs";
import { growGame, interleaved, median, metrics, openGame, report, takeTurns, timePerKey, timeToFirstMove } from "./timing.mjs";

/** Plays 200 moves of a fair game in ours, and gives the original the same board and score. */
async function saveGames(profile, [ours, original]) {
  const page = await openGame(profile, ours.address);
  const { board, score } = await page.evaluate(async () => {
    game2048.newGame({ rows: 4, cols: 4, seed: 1 });
    for (let move = 0; move < 200; move++) game2048.move((await game2048.hint()).direction);
    return game2048.state();
  });
  await sleep(1500);
  await page.goto(original.address);
  await page.waitForSelector(".tile");
  const cells = board.map((_, x) => board.map((row, y) => (row[x] ? { position: { x, y }, value: row[x] } : null)));
  await page.evaluate((game) => localStorage.setItem("gameState", JSON.stringify(game)), { grid: { size: 4, cells }, score });
  await page.close();
}

/** Playwright always records the network, for which Chromium decodes each file a second time, as no player's does. */
const launchUnrecorded = (userDataDir) => puppeteer.launch({
  executablePath: chromiumOptions.executablePath ?? chromium.executablePath(),
  args: [...chromiumOptions.args, "--no-sandbox"],
  networkEnabled: false,
  userDataDir,
});

async function compareStarts(folder, games, rounds) {
  const browser = await launchUnrecorded(join(folder, "profile"));
  const visits = {
    async "first visit"(game, slowdown) {
      const context = await browser.createBrowserContext();
      return timeToFirstMove(context, game, slowdown).finally(() => context.close());
    },
    "saved game": (game, slowdown) => timeToFirstMove(browser, game, slowdown),
  };
  try {
    await saveGames(browser, games);
    for (const [slowdown, pace] of [[1, "full speed"], [4, "CPU slowed four times"]]) {
      for (const [name, visit] of Object.entries(visits)) {
        const results = await takeTurns(rounds, games.map((game) => () => visit(game, slowdown)));
        for (const [place, moment] of ["played", "drawn"].entries()) {
          report(`first move ${moment}, ${name}, ${pace}`, results.map((times) => median(times.map((time) => time[place]))));
        }
      }
    }
  } finally {
    await browser.close();
  }
}

export async function againstOriginal({ browser, folder, address, original, rounds }) {
  const games = [{ address, isOurs: true }, { address: pathToFileURL(original).href, isOurs: false }];
  await compareStarts(folder, games, rounds);

  const inFreshProfile = (work) => games.map((game) => async () => {
    const context = await browser.newContext();
    return work(context, game).finally(() => context.close());
  });
  // Few enough keys that no game ends. A round averages over its keys, so fewer rounds will do.
  for (const [keys, perSecond] of [[20, 5], [40, 20], [80, 100]]) {
    const press = async (context, game) => timePerKey(await openGame(context, game.address), keys, perSecond);
    const [withSound] = inFreshProfile(async (context, game) => {
      await context.addInitScript(() => localStorage.setItem("pocket2048:1:sound", "on"));
      return press(context, game);
    });
    const [silent, theirs, sounding] = await interleaved(Math.ceil(rounds / 3), [...inFreshProfile(press), withSound]);
    report(`main thread a key at ${perSecond} a second`, [silent, theirs]);
    report(`main thread a key at ${perSecond} a second, sound on`, [sounding, theirs]);
  }

  const page = await openGame(browser, address);
  const cdp = await page.context().newCDPSession(page);
  for (const [moves, seed] of [[1000, 1], [9000, 0]]) {
    await growGame(page, moves, seed);
    await page.waitForTimeout(1000);
    await cdp.send("HeapProfiler.collectGarbage");
    const { Nodes, JSHeapUsedSize } = await metrics(cdp);
    const [played, wasm] = await page.evaluate("[game2048.state().moves, wasm_bindgen.initSync().memory.buffer.byteLength]");
    console.log(`after ${played} moves: ${Nodes} nodes, ${(JSHeapUsedSize / 1e6).toFixed(2)} MB of heap, ${(wasm / 1e6).toFixed(2)} MB of WebAssembly memory`);
  }
}
