// Lessons and puzzles, by keyboard and by touch.
import { call, drawnBoard, expect, loseByHand, reload, state, tap, test, worded } from "./support/game.mjs";

const key = (direction) => `Arrow${direction[0].toUpperCase()}${direction.slice(1)}`;

test("a lesson can be taken by keyboard alone, and speaks", async ({ game }) => {
  const before = await state(game);
  const enter = async (selector) => {
    await game.locator(selector).focus();
    await game.keyboard.press("Enter");
  };
  for (const selector of ["#open-menu", "#start-practice", "#suggested"]) await enter(selector);
  await expect(game.locator("#speech")).toContainText("bottom left");
  for (const direction of ["down", "left"]) await game.keyboard.press(key(direction));
  await expect(game.locator("#next-step")).toBeFocused();
  await game.keyboard.press("Enter");

  await expect(game.locator("#headline")).toContainText("Keep the 128");
  const start = await drawnBoard(game);
  await game.keyboard.press(key("right"));
  await expect(game.locator("#speech")).toContainText("Right pulls the 128 out.");
  await expect(game.locator("#rings.bad")).toBeVisible();
  await expect.poll(() => drawnBoard(game)).toEqual(start);

  await game.keyboard.press("Escape");
  await expect(game.locator("#task-hold-corner")).toContainText(worded("LessonStepsDone", "1", "5"));
  await game.keyboard.press("Escape");
  expect(await state(game)).toEqual(before);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  async function swipe(page, direction) {
    const [dx, dy] = { left: [-70, 0], right: [70, 0], up: [0, -70], down: [0, 70] }[direction];
    const cdp = await page.context().newCDPSession(page);
    const touches = [["touchStart", [{ x: 180, y: 220 }]], ["touchMove", [{ x: 180 + dx, y: 220 + dy }]], ["touchEnd", []]];
    for (const [type, touchPoints] of touches) await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Nothing is cut, and nothing has to be scrolled to. */
  async function expectToFit(page) {
    const overflows = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return [document.documentElement, ...document.querySelectorAll("#game .scrolls")].map((box) => box.scrollHeight - box.clientHeight);
    });
    expect(Math.max(...overflows), await page.locator("#headline").textContent()).toBeLessThanOrEqual(1);
  }

  test("the first steps and a lesson work by swipe, fit the screen and are remembered", async ({ game }) => {
    await tap(game, "#open-menu", "#open-help", "#first-steps");
    for (const moves of [["up"], ["left"], ["left", "down"]]) {
      await expect(game.locator("#show-me")).toBeVisible();
      for (const direction of moves) await swipe(game, direction);
      await tap(game, "#next-step");
    }
    await tap(game, "#open-menu", "#start-practice");
    await expectToFit(game);
    await tap(game, "#task-recover-corner");
    for (const moves of [["left", "up", "left"], ["up", "left"], ["right", "up", "left"]]) {
      await expect(game.locator("#show-me")).toBeVisible();
      for (const direction of moves) {
        await expectToFit(game);
        await swipe(game, direction);
      }
      await expect(game.locator("#headline")).toContainText("Yes!");
      await tap(game, "#next-step");
    }
    await expect(game.locator("#headline")).toContainText("make 1024");
    await expectToFit(game);
    await reload(game);
    await tap(game, "#open-menu", "#start-practice");
    await expect(game.locator("#task-recover-corner")).toContainText(worded("LessonStepsDone", "3", "4"));
  });

  test("a finished game gives puzzles", async ({ game }) => {
    await call(game, "newGame", { seed: 3 });
    await loseByHand(game);
    await tap(game, "#open-menu", "#start-practice", "#start-puzzles");
    await tap(game, `#${(await call(game, "analyse", await drawnBoard(game))).direction}`);
    await expect(game.locator("#headline")).toContainText("Yes");
    await expectToFit(game);
  });
});
