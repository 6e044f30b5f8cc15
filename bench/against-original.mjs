import { chromium } from "@playwright/test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumOptions } from "../e2e/support/browsers.mjs";
import { growGame, interleaved, metrics, openGame, report, timePerKey, timeToFirstBoard } from "./timing.mjs";

export async function againstOriginal({ browser, folder, address, original }) {
  const addresses = [address, pathToFileURL(original).href];
  const inFreshProfile = (work) => addresses.map((address) => async () => {
    const context = await browser.newContext();
    return work(context, address).finally(() => context.close());
  });
  report("first board, first visit", await interleaved(61, inFreshProfile(timeToFirstBoard)));

  const profile = await chromium.launchPersistentContext(join(folder, "profile"), chromiumOptions);
  for (const address of addresses) {
    const page = await openGame(profile, address);
    await timePerKey(page, 130, 100);
    await page.close();
  }
  report("first board, with a saved game", await interleaved(61, addresses.map((address) => () => timeToFirstBoard(profile, address))));
  await profile.close();

  // Few enough keys that no game ends.
  for (const [keys, perSecond, rounds] of [[20, 5, 15], [80, 100, 41]]) {
    const press = async (context, address) => timePerKey(await openGame(context, address), keys, perSecond);
    report(`main thread a key at ${perSecond} a second`, await interleaved(rounds, inFreshProfile(press)));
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
