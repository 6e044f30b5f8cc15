import { call, expect, loseByHand, play, reload, setUp, state, test } from "./support/game.mjs";

const UPRIGHT = [[195, 360], [280, 640], [320, 454], [340, 740], [360, 640], [500, 560], [640, 1100], [820, 1180], [1080, 1920]];
const SIZES = UPRIGHT.flatMap(([short, long]) => [[short, long], [long, short]]);

/** Runs in the page. Gives what is wrong with the screen, and a point beside the board that has no control. */
function inspect() {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility() && !element.matches(".unseen"));
  const parts = shown("#game button, #game p, #game h2, #board, #score, #best").map((element) => [element, element.getBoundingClientRect()]);
  for (const [element, box] of parts) {
    const name = element.id || element.textContent;
    if (box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5) faults.push(`${name} is off the screen`);
    if (element.id !== "board" && element.scrollWidth > element.clientWidth + 1) faults.push(`${name} overflows`);
    if (!element.matches("button")) continue;
    const isRoomy = Math.min(innerWidth, innerHeight) >= 360 || innerHeight >= 560;
    if (Math.min(box.width, box.height) < (isRoomy && !element.matches(".options *") ? 44 : 24) - 0.5) faults.push(`${name} is small`);
    if (document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest("button") !== element) faults.push(`${name} is covered`);
  }
  const board = document.getElementById("board").getBoundingClientRect();
  const isOver = document.getElementById("afterwards") !== null;
  if (board.width < (isOver ? 0.35 : 0.45) * Math.min(innerWidth, innerHeight, 900)) faults.push(`the board has ${board.width} px`);
  if (document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls");

  const free = [];
  for (let y = 2; y < innerHeight; y += innerHeight / 12) {
    for (let x = 2; x < innerWidth; x += innerWidth / 12) {
      const element = document.elementFromPoint(x, y);
      if (getComputedStyle(element).touchAction !== "pinch-zoom") faults.push(`${element.id || element.tagName} leaves swipes to the browser`);
      if (element.closest("#below") && !element.closest("button")) free.push({ x, y });
    }
  }
  return { faults: [...new Set(faults)], free: free[free.length >> 1] };
}

for (const locale of ["en-US", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale, hasTouch: true, isMobile: true, contextOptions: { reducedMotion: "reduce" } });

    test("play and every ending fit every screen, both ways up, and swipes work wherever there is no control", async ({ game, context }) => {
      test.slow();
      const cdp = await context.newCDPSession(game);
      const press = async (...ids) => {
        for (const id of ids) await game.locator(id).dispatchEvent("click");
      };
      async function sweep(name, marker, andThen = () => {}) {
        await game.waitForSelector(marker);
        for (const [width, height] of SIZES) {
          await game.setViewportSize({ width, height });
          const { faults, free } = await game.evaluate(inspect);
          expect.soft(faults, `${name} at ${width}x${height}`).toEqual([]);
          await andThen(free, `${width}x${height}`);
        }
      }
      async function swipeAndUndo(from, size) {
        const { moves } = await state(game);
        await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
        await cdp.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: from.x, y: from.y - 60 }] });
        await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await expect.poll(async () => (await state(game)).moves, `a swipe at ${size}`).toBe(moves + 1);
        await press("#undo");
      }

      await game.clock.setFixedTime(new Date(2031, 0, 31, 12));
      await reload(game);
      await press("#open-menu", "#open-settings", "#set-pace", "#set-splits", "#close");
      await sweep("the first visit", "#first-move");
      await loseByHand(game);
      await sweep("an ending", "#ending");
      const lostGame = await call(game, "exportGame");
      await press("#open-today");
      await game.waitForSelector("#go-back");
      await loseByHand(game);
      await sweep("the end of today's game", "#ending");

      // A chosen seed keeps the splits, and has a label and a way back too.
      await press("#open-menu", "#open-boards");
      await game.fill("#seed", "sweep");
      await game.press("#seed", "Enter");
      await game.waitForSelector("#pad");
      await play(game, 3);
      await press("#undo", "#hint");
      await game.waitForSelector("#arrow");
      await sweep("play with every row", "#redo");
      await sweep("play without a hint", "#splits", swipeAndUndo);

      await setUp(game, "1024 1024 0 0");
      await press("#left");
      await sweep("the win", "#win");
      await call(game, "importGame", "aa34456756783456");
      await game.keyboard.press("ArrowLeft");
      await sweep("a win that ends the game", "#ending");
      await call(game, "importGame", lostGame);
      await sweep("an imported ending", "#take-challenge");
      await press("#take-challenge");
      await game.waitForSelector("#to-beat");
      await loseByHand(game);
      await sweep("the end of a challenge", "#duel");
    });
  });
}
