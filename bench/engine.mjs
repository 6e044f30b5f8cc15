import { basename } from "node:path";
import { loseByHand, storedEntries } from "../e2e/support/game.mjs";
import { growGame, openGame, percentile } from "./timing.mjs";

const ENDGAMES = ["db90ca8076211111", "abcd987611120011", "eca8db9711120011", "eda0cb9087211111", "feb0dca098211111"];

const mainThread = (longest) => (longest ? `a main-thread task took ${longest} ms` : "no main-thread task over 50 ms");

/** Follows the engine's hints and gives the milliseconds that each took. */
function followHints(page, options, moves) {
  return page.evaluate(async ([options, moves]) => {
    const times = [];
    for (game2048.newGame(options); times.length < moves; ) {
      const started = performance.now();
      const { direction } = await game2048.hint();
      times.push(performance.now() - started);
      if (direction) game2048.move(direction);
      else game2048.newGame();
    }
    return times;
  }, [options, moves]);
}

/** The code of a lost game of about 1,000 moves: the second best move wherever it is close, and from move 1,000 mere circles. */
function lostGame(page) {
  return page.evaluate(async () => {
    game2048.newGame({ rows: 4, cols: 4, seed: 1 });
    for (let turn = 0; turn < 1000 && !game2048.state().over; turn++) {
      const legal = Object.entries((await game2048.hint()).values).filter(([, value]) => value !== null);
      const [best, second = best] = legal.sort(([, one], [, other]) => other - one);
      game2048.move((second[1] > 0.99 * best[1] ? second : best)[0]);
    }
    for (let turn = 0; !game2048.state().over; turn++) game2048.move(["left", "down", "right", "up"][turn % 4]);
    return game2048.exportGame();
  });
}

/** Reviews the running game by the menu, as a player does, and times the summary, which comes with its evidence. */
async function review(page, name) {
  await page.click("#open-menu");
  await page.waitForTimeout(1000);
  const { moves, seconds, longest } = await page.evaluate(async () => {
    const [tasks, started] = [[], performance.now()];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    document.getElementById("start-review").click();
    while (!document.querySelector("#accuracy")) await new Promise((resolve) => setTimeout(resolve, 20));
    const seconds = (performance.now() - started) / 1000;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return { moves: game2048.state().moves, seconds, longest: Math.max(0, ...tasks) };
  });
  console.log(`summary of ${moves} moves, ${name}: ${seconds.toFixed(1)} s; ${mainThread(longest)}`);
}

/** Loses a game by keys, and watches the main thread while the page grades it by itself. */
async function idleGrading(page) {
  await loseByHand(page);
  await page.waitForTimeout(1000);
  const longest = await page.evaluate(async () => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    await new Promise((resolve) => setTimeout(resolve, 4000));
    return Math.max(0, ...tasks);
  });
  const isGraded = Object.keys(await storedEntries(page)).some((key) => key.startsWith("accuracy/"));
  console.log(`grading in idle time: ${isGraded ? "done" : "not done"} 5 s after the game; ${mainThread(longest)}`);
}

export async function engine({ browser, address, paths }) {
  const page = await openGame(browser, address);
  console.log(`first hint: ${(await followHints(page, {}, 1))[0].toFixed(0)} ms`);
  for (const [rows, cols, moves] of [[4, 4, 4000], [2, 2, 200], [2, 4, 200], [3, 3, 200], [3, 4, 200], [5, 5, 200], [6, 6, 200], [8, 8, 200]]) {
    const times = await followHints(page, { rows, cols, seed: 1 }, moves);
    console.log(`hint on ${rows}x${cols}: median ${percentile(times, 0.5).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`);
  }
  for (const board of ENDGAMES) {
    const { millis, target } = await page.evaluate(async (code) => {
      const board = game2048.importGame(code).board;
      const started = performance.now();
      const { exact } = await game2048.analyse(board);
      return { millis: performance.now() - started, target: exact.target };
    }, board);
    console.log(`solving ${board}, target ${target}: ${millis.toFixed(0)} ms`);
  }
  const memory = await page.workers()[0].evaluate("wasm_bindgen.initSync().memory.buffer.byteLength");
  console.log(`the worker's WebAssembly memory: ${(memory / 1e6).toFixed(1)} MB`);

  const lost = await lostGame(page);
  await page.close();
  const cold = await openGame(browser, address);
  await cold.evaluate((code) => game2048.importGame(code), lost);
  await review(cold, "lost by a fallible player");
  await cold.close();
  for (const path of paths) {
    const fresh = await openGame(browser, address);
    await fresh.setInputFiles("#game-file", path);
    await fresh.waitForFunction(() => game2048.state().moves > 0);
    await review(fresh, basename(path));
    await fresh.close();
  }
  const idle = await openGame(browser, address);
  await idleGrading(idle);
  await idle.close();
  const long = await openGame(browser, address);
  await growGame(long, 40_000);
  await review(long, "on a large board");
}
