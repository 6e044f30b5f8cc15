import { loseGame } from "./game.mjs";

/** Walks through every screen, calling `visit` with the name of each. */
export async function everyScreen(page, visit) {
  await visit("start");
  await loseGame(page, 1);
  await loseGame(page, 3);
  await page.click("#do-review");
  await page.waitForSelector(".grades");
  await visit("review");
  await page.click("[data-do^=moment]");
  await visit("moment");
  await page.click("#do-reveal");
  await visit("answer");
  await page.click("#leave-replay");
  await visit("game over");
  await page.click("#open-menu");
  await visit("menu");
  for (const name of ["boards", "archive", "stats", "share", "import", "settings", "help"]) {
    await page.click(`#open-${name}`);
    await page.waitForSelector({ archive: "#games li", stats: "#stats table" }[name] ?? `#${name}`);
    await visit(name);
    await page.click("#back");
  }
  await page.click("#close");
  await page.click("#undo");
  await page.click("#hint");
  await page.waitForSelector("#arrow");
  await visit("hint");
}
