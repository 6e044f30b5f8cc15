// Draws each animation of the play screen as a strip of frames, to be looked at: node e2e/frame-strips.mjs OUT.png
import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { builtPage, chromiumOptions } from "./support/browsers.mjs";

const FRAMES = 8;
/** Each is a board, on which Left is played, and the milliseconds that its strip covers. */
const STRIPS = [
  [[[0, 2, 2, 4], [0, 0, 8, 8], [0, 0, 0, 16], [64, 0, 0, 2]], 170],
  [[[0, 0, 2, 4], [4, 2, 0, 0], [16, 8, 4, 0], [64, 64, 32, 2]], 700],
  [[[0, 0, 2, 4], [4, 2, 0, 0], [64, 32, 16, 4], [1024, 1024, 256, 8]], 1800],
  [[[16, 4, 2, 4], [8, 32, 8, 64], [64, 128, 16, 32], [4, 4, 256, 8]], 430],
];

const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
await page.goto(pathToFileURL(builtPage).href);
await page.evaluate(() => game2048.ready);
await page.addStyleTag({ content: "#game * { animation-play-state: paused !important; }" });
const pictures = [];
for (const [board, millis] of STRIPS) {
  await page.evaluate((board) => game2048.newGame({ board, seed: 1 }), board);
  // A move straight after another is drawn without its animation.
  await page.waitForTimeout(300);
  await page.keyboard.press("ArrowLeft");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  for (let frame = 0; frame < FRAMES; frame++) {
    await page.evaluate((time) => document.getAnimations().forEach((animation) => (animation.currentTime = time)), (frame * millis) / (FRAMES - 1));
    pictures.push(`<img width="232" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
  }
}
const sheet = await browser.newPage({ viewport: { width: FRAMES * 236, height: 400 } });
await sheet.setContent(`<body style="margin: 0; display: flex; flex-wrap: wrap; gap: 4px; background: gray">${pictures.join("")}`);
await sheet.screenshot({ path: process.argv[2] ?? "frame-strips.png", fullPage: true });
await browser.close();
