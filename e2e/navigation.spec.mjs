import { expect, loseByHand, openPanel, play, state, tap, test } from "./support/game.mjs";

test("the browser's Back closes a dialog, then leaves the study, and only then the page", async ({ game, address }) => {
  const back = () => game.evaluate(() => history.back());
  await loseByHand(game);
  await tap(game, "#open-menu", "#close", "#review");
  await openPanel(game, "settings");
  await back();
  await expect(game.locator("#panel")).toBeHidden();
  await expect(game.locator("#accuracy")).toBeVisible();
  await back();
  await expect(game.locator("#ending")).toBeVisible();
  expect(game.url()).toBe(address);
  await tap(game, "#open-menu", "#close");
  await back().catch(() => {});
  await expect.poll(() => game.url()).toBe("about:blank");
});

test("Escape closes the dialog and leaves the screen behind it", async ({ game }) => {
  await loseByHand(game);
  await tap(game, "#review", "#open-menu");
  await game.keyboard.press("Escape");
  await expect(game.locator("#panel")).toBeHidden();
  await expect(game.locator("#accuracy")).toBeVisible();
  await game.keyboard.press("Escape");
  await expect(game.locator("#ending")).toBeVisible();
});

test("a selection dragged out of the dialog leaves it open, and a click outside closes it", async ({ game }) => {
  await openPanel(game, "help");
  const box = await game.locator("#help .lead").boundingBox();
  await game.waitForTimeout(450);
  await game.mouse.move(box.x + 100, box.y + 5);
  await game.mouse.down();
  await game.mouse.move(10, box.y + 5);
  await game.mouse.up();
  await expect(game.locator("#help")).toBeVisible();
  await game.mouse.click(10, 10);
  await expect(game.locator("#panel")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the second half of a double tap does nothing to what has appeared", async ({ game }) => {
    // The page reads the time between taps from this clock, however slow the machine is.
    let now = Date.now();
    const doubleTap = async (selector) => {
      const { x, y, width, height } = await game.locator(selector).first().boundingBox();
      for (const pause of [1000, 200]) {
        await game.clock.setFixedTime((now += pause));
        await game.touchscreen.tap(x + width / 2, y + height / 2);
      }
    };
    const own = await play(game, 5);
    await doubleTap("#new-game");
    await doubleTap("#go-back");
    await expect.poll(() => state(game)).toEqual(own);
    await doubleTap("#open-menu");
    await doubleTap("#open-settings");
    await expect(game.locator("#settings [aria-checked=true]")).toHaveCount(4);
    await doubleTap("#back");
    await doubleTap("#start-review");
    await expect(game.locator("#title b")).toHaveText("Review");
  });

  test("deleting a game keeps the list where it was", async ({ game }) => {
    await game.evaluate(() => {
      for (let seed = 0; seed < 15; seed++) {
        game2048.newGame({ seed });
        for (const direction of ["left", "down", "right"]) game2048.move(direction);
      }
    });
    await openPanel(game, "archive");
    await expect(game.locator("#back-up")).toBeInViewport();
    await tap(game, game.getByRole("button", { name: "Delete" }).nth(7));
    const place = () => game.locator(".panel-body").evaluate((body) => body.scrollTop);
    const before = await place();
    await tap(game, "#really-delete");
    await expect(game.locator("#games li")).toHaveCount(14);
    expect([before > 300, Math.abs((await place()) - before) < 150]).toEqual([true, true]);
  });
});
