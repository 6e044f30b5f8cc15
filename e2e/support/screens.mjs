import { loseByHand, reload, setUp } from "./game.mjs";

/** Walks through every screen, calling `visit` with the name of each. */
export async function everyScreen(page, visit, textSize = "100%") {
  // As a keyboard or a screen reader presses, which needs no pause between presses.
  const press = async (...selectors) => {
    for (const selector of selectors) await page.locator(selector).first().dispatchEvent("click");
  };
  const show = async (name, selector, ...presses) => {
    await press(...presses);
    await page.waitForSelector(selector);
    await visit(name);
  };
  // The day decides today's game. The page must start with the clock that it is to keep.
  await page.clock.setFixedTime(new Date(2031, 0, 31, 12));
  await reload(page);
  await page.addStyleTag({ content: `html { font-size: ${textSize} }` });
  await show("start", "#pad");
  for (let game = 0; game < 3; game++) {
    await loseByHand(page);
    await press("#try-again");
  }
  await press("#open-menu", "#today");
  await loseByHand(page);
  await show("game over", "#ending");
  await show("review", "#accuracy", "#review");
  await show("moment", "#reveal", "#key-moments");
  await show("answer", "#evidence", "#reveal");
  await show("analysis", "#arrow", "#analyse-move");
  await show("variation", "#spots", "#moves .best");
  await show("tools", "#more-tools", "#more");
  await show("editor", "#palette", "#edit");
  await show("practice", "#start-puzzles", "#open-menu", "#start-practice");
  await show("puzzle", "#reveal", "#start-puzzles");
  await show("puzzle's answer", "#next-puzzle", "#reveal");
  await show("lesson", "#show-me", "#to-practice", "#task-full-row");
  await show("step done", "#next-step", "#show-me");
  await show("drills", "#task-snake-64", "#to-practice", "#open-drills");
  await show("menu", "#menu", "#to-practice", "#leave", "#open-menu");
  const marks = { calendar: "#review-day", archive: "#games li", stats: "#summary" };
  for (const name of ["calendar", "boards", "archive", "stats", "share", "import", "settings", "help"]) {
    await show(name, marks[name] ?? `#${name}`, `#open-${name}`);
    await press("#back");
  }
  await show("selection", "#select-all", "#open-archive", "#select", "[id^=choose-]");
  await show("backup", "#backup-text", "#open-backup");
  await show("hint", "#arrow", "#close", "#undo", "#hint");
  await show("autoplay", "#stop", "#new-game", "#open-menu", "#start-autoplay");
  await press("#open-menu", "#open-settings", "#set-splits", "#close");
  await setUp(page, "1024 1024 0 0");
  await show("win", "#status.won", "#left");
}

/** What cannot be seen whole: content wider than its box, and what lies off the screen with nothing to scroll it by. */
export function clipped(page) {
  return page.evaluate(() => {
    const root = document.querySelector("dialog[open]") ?? document.getElementById("game");
    const canScrollTo = (element) => element.parentElement && (getComputedStyle(element.parentElement).overflowY === "auto" || canScrollTo(element.parentElement));
    const isCut = (element) => {
      const box = element.getBoundingClientRect();
      const isOff = box.left < -1 || box.right > innerWidth + 1 || (!canScrollTo(element) && (box.top < -1 || box.bottom > innerHeight + 1));
      return box.width > 0 && (isOff || (element.id !== "board" && element.scrollWidth > element.clientWidth + 1));
    };
    const elements = root.querySelectorAll("button, p, h2, #board, #score, #best, .panel-body, .scrolls, #timeline");
    return [...elements].filter(isCut).map((element) => element.id || element.textContent.slice(0, 30));
  });
}
