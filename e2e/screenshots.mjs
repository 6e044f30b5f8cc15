// Takes the READMEs' pictures: `cargo xtask screenshots`.
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtPage, chromiumOptions, root } from "./support/browsers.mjs";

const browser = await chromium.launch(chromiumOptions);

/** A fair player's game: the engine's moves, with a slip now and then. It goes in by key, so that it counts. */
function playFairly(page, moves) {
  return page.evaluate(async (moves) => {
    for (let turn = 1; game2048.state().moves < moves && !game2048.state().over; turn++) {
      const { values } = await game2048.analyse(game2048.state().board);
      const ranked = Object.keys(values).filter((name) => values[name] !== null).sort((a, b) => values[b] - values[a]);
      const direction = turn % (turn > 940 ? 3 : 29) === 0 ? ranked.at(turn > 940 ? -1 : 1) ?? ranked[0] : ranked[0];
      dispatchEvent(new KeyboardEvent("keydown", { code: `Arrow${direction}` }));
    }
  }, moves);
}

async function picture(page) {
  await page.waitForTimeout(300);
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

/** A game in play, its review, one of its mistakes, and practice. */
async function pictures(locale) {
  const page = await browser.newPage({ locale, viewport: { width: 360, height: 720 }, deviceScaleFactor: 2, reducedMotion: "reduce", hasTouch: true, isMobile: true });
  const press = (selector) => page.locator(selector).first().dispatchEvent("click");
  await page.goto(pathToFileURL(builtPage).href);
  await page.evaluate(() => game2048.ready);
  await playFairly(page, 920);
  const taken = [await picture(page)];
  await playFairly(page, Infinity);
  await page.emulateMedia({ colorScheme: "dark" });
  await press("#review");
  await page.waitForSelector("#accuracy");
  taken.push(await picture(page));
  await page.emulateMedia({ colorScheme: "light" });
  for (const selector of ["#key-moments", "#reveal"]) await press(selector);
  await page.waitForSelector("#evidence");
  taken.push(await picture(page));
  for (const selector of ["#page-back", "#open-menu", "#start-practice"]) await press(selector);
  await page.waitForSelector("#start-puzzles");
  return [...taken, await picture(page)];
}

for (const [locale, name] of [["en-US", "screenshot.png"], ["zh-CN", "screenshot.zh-CN.png"]]) {
  const phones = await pictures(locale);
  const sheet = await browser.newPage({ viewport: { width: 1540, height: 760 } });
  await sheet.setContent(`<style>body { display: flex; gap: 20px; margin: 20px; background: #d5c3a9 } img { width: 360px; border-radius: 18px }</style>${phones.join("")}`);
  await sheet.screenshot({ path: join(root, "docs", name) });
}
await browser.close();
