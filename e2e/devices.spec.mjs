import { call, expect, loseByHand, open, openPanel, play, reload, setUp, state, tap, test, worded } from "./support/game.mjs";
import { ENGINES } from "./support/other-engines.mjs";

const frames = (page) => page.evaluate(async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
});

test("there is no sound until it is chosen, and then a merge is heard, softly", async ({ game }) => {
  await game.addInitScript(() => {
    window.meters = [];
    window.AudioContext = class extends AudioContext {
      meter = new AnalyserNode(this, { fftSize: 32768 });
      constructor() {
        super();
        this.meter.connect(super.destination);
        window.meters.push(this.meter);
      }
      get destination() {
        return this.meter;
      }
    };
  });
  await reload(game);
  await play(game, 10);
  expect(await game.evaluate(() => window.meters.length)).toBe(0);
  await openPanel(game, "settings");
  await expect(game.locator("#set-vibration")).toBeHidden();
  await tap(game, game.getByRole("switch", { name: "Sound" }));
  await reload(game);
  await setUp(game, "64 64 0 512");
  await game.evaluate(() => {
    window.peak = 0;
    setInterval(() => {
      const samples = new Float32Array(32768);
      window.meters[0]?.getFloatTimeDomainData(samples);
      window.peak = Math.max(window.peak, ...samples);
    }, 50);
  });
  await game.keyboard.press("ArrowLeft");
  await expect.poll(() => game.evaluate(() => window.peak)).toBeGreaterThan(0.02);
  expect(await game.evaluate(() => window.peak)).toBeLessThan(0.2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a first visit speaks of swiping, and merges vibrate once that is chosen", async ({ game }) => {
    await expect(game.locator("#first-move")).toHaveText(worded("GuideTouch"), { useInnerText: true });
    await openPanel(game, "settings");
    await tap(game, "#set-vibration", "#close");
    await setUp(game, "2 2 0 0");
    await game.evaluate(() => (navigator.vibrate = (millis) => (window.vibration = millis) > 0));
    await game.keyboard.press("ArrowLeft");
    expect(await game.evaluate(() => window.vibration)).toBeGreaterThan(0);
  });
});

test("a gamepad plays, and is read only while it is connected", async ({ game }) => {
  await game.addInitScript(() => {
    Object.assign(window, { gamepad: null, readings: 0 });
    navigator.getGamepads = () => (window.readings++, [null, window.gamepad]);
  });
  await reload(game);
  const hold = async (button, axes = [0, 0]) => {
    await game.evaluate(([button, axes]) => (window.gamepad = { connected: true, axes, buttons: Array.from({ length: 17 }, (_, place) => ({ pressed: place === button })) }), [button, axes]);
    await frames(game);
    return (await state(game)).moves;
  };
  await setUp(game, "0 0 0 0", "0 8 0 0");
  await hold(-1);
  expect(await game.evaluate(() => window.readings)).toBe(0);
  await game.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  expect([await hold(14), await hold(14), await hold(-1, [0, 1]), await hold(-1, [0.1, 0.9]), await hold(1)]).toEqual([1, 1, 2, 2, 1]);
  await game.evaluate(() => (window.gamepad = null));
  await frames(game);
  await game.evaluate(() => (window.readings = 0));
  await frames(game);
  expect(await game.evaluate(() => window.readings)).toBe(0);
});

test("a press by assistive technology counts after a click or a drag elsewhere", async ({ game }) => {
  // Firefox gives such a press the click count of a mouse, and no pointer event.
  const press = (id) => game.locator(id).dispatchEvent("click", { detail: 1 });
  await play(game, 6);
  await game.click("#undo");
  await press("#redo");
  expect((await state(game)).moves).toBe(6);
  await game.dragAndDrop("#best", "#board");
  const { moves } = await state(game);
  await press("#undo");
  expect((await state(game)).moves).toBe(moves - 1);
});

test("the light theme is not repainted by a browser's automatic dark mode", async ({ game, context }) => {
  await openPanel(game, "settings");
  await tap(game, "#set-theme-light", "#close");
  await game.emulateMedia({ colorScheme: "dark" });
  const before = await game.locator("h1:visible").screenshot();
  await (await context.newCDPSession(game)).send("Emulation.setAutoDarkModeOverride", { enabled: true });
  expect((await game.locator("h1:visible").screenshot()).equals(before)).toBe(true);
});

test("a language tag that Intl refuses still gives numbers and dates", async ({ context, address }) => {
  for (const [tag, language] of [["zh-yue", "zh-CN"], ["zh-CHS", "zh-CN"], ["en-US@posix", "en"], ["*", "en"]]) {
    const page = await context.newPage();
    await page.addInitScript((tag) => Object.defineProperty(navigator, "languages", { value: [tag] }), tag);
    await open(page, address);
    await call(page, "newGame", { board: [[2, 0], [0, 0]], score: 4096 });
    await page.locator("#open-menu").dispatchEvent("click");
    await expect(page.locator("#score"), tag).toHaveText("4,096");
    await expect(page.locator("#today"), tag).toContainText(/\d/);
    await expect(page.locator("html"), tag).toHaveAttribute("lang", language);
    await page.close();
  }
});

test("Back stops autoplay and stays on the page", async ({ game, address }) => {
  await play(game, 3);
  await tap(game, "#open-menu", "#start-autoplay");
  await expect(game.locator("#stop")).toBeVisible();
  await game.evaluate(() => history.back());
  await expect(game.locator("#go-back")).toBeVisible();
  expect(game.url()).toBe(address);
});

test("an ending has one button for a new game", async ({ game }) => {
  await loseByHand(game);
  await tap(game, game.getByRole("button", { name: "New Game" }));
  expect((await state(game)).moves).toBe(0);
});

test("Firefox's text zoom leaves every tile on its cell, and its number on it", async ({ address }) => {
  const firefox = ENGINES.find(({ name }) => name === "Firefox");
  test.skip(!firefox.isInstalled && !process.env.REQUIRE_ALL_BROWSERS, "Firefox is not installed");
  const browser = await firefox.launch("", { "ui.textScaleFactor": 150, "browser.display.os-zoom-behavior": 2 });
  try {
    const tab = await browser.openTab(address);
    const [count, ...strays] = await tab.run(async () => {
      await game2048.ready;
      game2048.newGame({ board: [[2, 0, 0, 16], [0, 128, 0, 0], [0, 0, 2048, 0], [4, 0, 0, 16384]] });
      await new Promise(requestAnimationFrame);
      await Promise.allSettled(document.getElementById("tiles").getAnimations({ subtree: true }).map((animation) => animation.finished));
      const cells = [...document.querySelectorAll("#cells td")];
      const isOnCell = (tile) => ["x", "y", "width"].every((key) => Math.abs(tile.getBoundingClientRect()[key] - cells.find((cell) => cell.textContent === tile.textContent).getBoundingClientRect()[key]) < 1.5);
      const holdsNumber = (tile) => {
        const range = document.createRange();
        range.selectNodeContents(tile);
        const share = range.getBoundingClientRect().width / tile.offsetWidth;
        return share > 0.15 && share <= 1;
      };
      const tiles = [...document.querySelectorAll("#tiles > :not(.unused) b")];
      return [tiles.length, ...tiles.filter((tile) => !isOnCell(tile) || !holdsNumber(tile)).map((tile) => tile.textContent)];
    });
    expect([count, strays]).toEqual([6, []]);
  } finally {
    await browser.close();
  }
});
