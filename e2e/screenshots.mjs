// Takes the READMEs' pictures: `cargo xtask screenshots`.
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtPage, chromiumOptions, root } from "./support/browsers.mjs";

const browser = await chromium.launch(chromiumOptions);

/** A fair player's game: the engine's moves, with a slip now and then. */
function playFairly(page, moves) {
  return page.evaluate(async (moves) => {
    game2048.newGame({ seed: "screenshot" });
    for (let turn = 1; game2048.state().moves < moves && !game2048.state().over; turn++) {
      const { values } = await game2048.hint();
      const ranked = Object.keys(values).filter((name) => values[name] !== null).sort((a, b) => values[b] - values[a]);
      game2048.move(turn > 940 && turn % 3 === 0 ? ranked.at(-1) : ranked[0]);
    }
    localStorage.setItem("pocket2048:1:best:4x4", "20480");
  }, moves);
}

async function phone(locale, colorScheme, moves, prepare) {
  const page = await browser.newPage({ locale, colorScheme, viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await page.goto(pathToFileURL(builtPage).href);
  await page.evaluate(() => game2048.ready);
  await playFairly(page, moves);
  await page.reload();
  await page.evaluate(() => game2048.ready);
  await prepare?.(page);
  await page.mouse.move(0, 0);
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

async function review(page) {
  await page.click("#do-review");
  await page.waitForSelector(".grades");
}

async function lastMoment(page) {
  await review(page);
  await page.locator("#coach :is(.mistake, .blunder)[data-do]").last().click();
  await page.click("#do-reveal");
}

for (const [locale, name] of [["en-US", "screenshot.png"], ["zh-CN", "screenshot.zh-CN.png"]]) {
  const phones = [await phone(locale, "light", 920), await phone(locale, "dark", Infinity, review), await phone(locale, "light", Infinity, lastMoment)];
  const sheet = await browser.newPage({ viewport: { width: 1160, height: 680 } });
  await sheet.setContent(`<style>body { display: flex; gap: 20px; margin: 20px; background: #d5c3a9 } img { width: 360px; border-radius: 18px }</style>${phones.join("")}`);
  await sheet.screenshot({ path: join(root, "docs", name) });
}
await browser.close();
