import { setTimeout as sleep } from "node:timers/promises";

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const median = (values) => percentile(values, 0.5);

/** Runs each job in turn, round after round, so that drift in the machine hits all alike. Gives each one's results. */
export async function takeTurns(rounds, jobs) {
  const results = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) results[index].push(await job());
  }
  return results;
}

/** Each job's median. */
export const interleaved = async (rounds, jobs) => (await takeTurns(rounds, jobs)).map(median);

export function report(name, [ours, other]) {
  console.log(`${name}: ${ours.toFixed(2)} ms against ${other.toFixed(2)} ms, ${(ours / other).toFixed(2)}x`);
}

export async function openGame(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await page.evaluate(() => window.game2048?.ready);
  return page;
}

/** Milliseconds from the start of navigation to the end of the first frame that has a tile. */
export async function timeToFirstBoard(context, address) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    window.firstBoard = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(".tile, #tiles > [class]")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { childList: true, subtree: true, attributes: true });
    });
  });
  await sleep(300);
  await page.goto(address);
  const millis = await page.evaluate(() => window.firstBoard);
  await sleep(300);
  await page.close();
  return millis;
}

/** Runs in either game's page, before its own scripts. `window.firstMove` gives the times of `timeToFirstMove`. */
function pressAtOnce(isOurs) {
  // The console's own `state` would refuse until the database has opened, which a first move does not wait for.
  const position = () => (isOurs ? wasm_bindgen.console_call("state").moves : localStorage.getItem("gameState"));
  const takeBack = (before) => (isOurs ? game2048.ready.then(() => game2048.undo()) : localStorage.setItem("gameState", before));
  window.firstMove = new Promise((resolve, reject) => {
    function press() {
      const before = position();
      const isPlayed = [["ArrowLeft", 37], ["ArrowUp", 38], ["ArrowRight", 39], ["ArrowDown", 40]].some(([code, keyCode]) => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, keyCode, which: keyCode, bubbles: true, cancelable: true }));
        return position() !== before;
      });
      const played = performance.now();
      if (!isPlayed) return reject(new Error("the key was dropped, or kept waiting"));
      requestAnimationFrame(() => setTimeout(async () => {
        const drawn = performance.now();
        await takeBack(before);
        resolve([played, drawn]);
      }));
    }
    // The original plays keys as soon as it listens for them. Ours holds them until it has a board.
    if (isOurs) {
      const observer = new MutationObserver(() => document.querySelector("#tiles > [class]") && (observer.disconnect(), press()));
      observer.observe(document, { childList: true, subtree: true });
    } else {
      document.addEventListener = function (name, ...rest) {
        if (name === "keydown") queueMicrotask(press);
        EventTarget.prototype.addEventListener.call(this, name, ...rest);
      };
    }
  });
}

/**
 * Milliseconds from the start of navigation until the earliest possible key has been played, and until the end of the
 * frame that follows. The move is taken back, so that a saved game stays as it was. The context is Puppeteer's.
 */
export async function timeToFirstMove(context, { address, isOurs }, slowdown) {
  const page = await context.newPage();
  await page.emulateCPUThrottling(slowdown);
  await page.evaluateOnNewDocument(pressAtOnce, isOurs);
  await sleep(300);
  await page.goto(address);
  const times = await page.evaluate(() => window.firstMove);
  await page.emulateCPUThrottling(null);
  await sleep(500);
  await page.close();
  return times;
}

export async function metrics(cdp) {
  await cdp.send("Performance.enable");
  return Object.fromEntries((await cdp.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
}

/** Main-thread milliseconds a key, with the animations and the saving that follow. */
export async function timePerKey(page, keys, perSecond) {
  const cdp = await page.context().newCDPSession(page);
  await sleep(500);
  const [before, started] = [await metrics(cdp), performance.now()];
  for (let press = 0; press < keys; press++) {
    const [code, windowsVirtualKeyCode] = [["ArrowLeft", 37], ["ArrowUp", 38], ["ArrowRight", 39], ["ArrowDown", 40]][press % 4];
    for (const type of ["rawKeyDown", "keyUp"]) cdp.send("Input.dispatchKeyEvent", { type, code, key: code, windowsVirtualKeyCode });
    await sleep(started + ((press + 1) * 1000) / perSecond - performance.now());
  }
  await sleep(700);
  return (1000 * ((await metrics(cdp)).TaskDuration - before.TaskDuration)) / keys;
}

/** Plays an 8x8 game to this many moves through the console. */
export function growGame(page, moves, seed = 1) {
  return page.evaluate(async ([moves, seed]) => {
    if (seed) game2048.newGame({ rows: 8, cols: 8, seed });
    for (let turn = 0, made = 0; made < moves; turn++) {
      made += game2048.move(["left", "down", "right", "up"][turn % 4]);
      if (turn % 200 === 0) await new Promise(requestAnimationFrame);
    }
  }, [moves, seed]);
}
