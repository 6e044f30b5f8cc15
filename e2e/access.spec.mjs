import axeCore from "axe-core";
import { expect, openPanel, play, reload, setUp, state, tap, test, worded } from "./support/game.mjs";
import { clipped, everyScreen } from "./support/screens.mjs";

const SETTINGS = [
  { locale: "en-US", colorScheme: "light", viewport: { width: 320, height: 568 } },
  { locale: "en-US", colorScheme: "dark", viewport: { width: 1366, height: 650 } },
  { locale: "zh-CN", colorScheme: "light", viewport: { width: 640, height: 360 } },
  { locale: "zh-CN", colorScheme: "dark", viewport: { width: 320, height: 568 } },
];
const UNTRANSLATED = /English|Gabriele Cirulli|pocket|verse|EndgameTablebase|gameState|UTF|MIT|WASD|HJKL|Ctrl|Shift|Backspace|\b[A-Z]\b/g;

for (const options of SETTINGS) {
  test.describe(`${options.locale}, ${options.colorScheme}`, () => {
    test.slow();
    test.use({ ...options, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds nothing, nothing is clipped and all is translated, on every screen", async ({ game }) => {
      await game.addInitScript(axeCore.source);
      await everyScreen(game, async (name) => {
        const { violations } = await game.evaluate(() => axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }));
        expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`), name).toEqual([]);
        expect.soft(await clipped(game), name).toEqual([]);
        if (options.locale === "zh-CN") {
          const text = await game.evaluate(() => document.body.innerText + [...document.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel));
          expect.soft(text.replace(UNTRANSLATED, ""), name).not.toMatch(/[a-z]/i);
        }
      });
    });
  });
}

for (const [width, height, textSize] of [[320, 568, "200%"], [1366, 650, "200%"], [640, 280, "100%"]]) {
  test(`nothing is clipped at ${width}x${height} with text at ${textSize}`, async ({ game }) => {
    await game.setViewportSize({ width, height });
    await game.emulateMedia({ reducedMotion: "reduce" });
    await everyScreen(game, async (name) => expect.soft(await clipped(game), name).toEqual([]), textSize);
  });
}

test("the board is a table that lasts, and each event is announced", async ({ game }) => {
  await setUp(game, "2 2 0 0", "0 0 0 8");
  await expect(game.locator("#board")).toMatchAriaSnapshot(`
    - table "Board":
      - rowgroup:
        - row "2 2 empty empty"
        - row "empty empty empty 8"`);
  const cell = await game.locator("#cells td").first().elementHandle();
  const announcements = [
    ["ArrowLeft", /^Merged 4\. New [24] in row \d, column \d\. Score 4\.\s?$/], ["Control+z", /^Move undone\. Score 0\./], ["Control+z", /^Nothing to undo/],
    ["2", /^Row 2: empty, empty, empty, 8\./], ["b", /^Row 1: 2, 2, empty, empty\. Row 2.*Row 4/],
  ];
  for (const [key, speech] of announcements) {
    await game.keyboard.press(key);
    await expect(game.locator("#speech")).toHaveText(speech);
  }
  expect([await cell.evaluate((cell) => cell.isConnected), (await state(game)).moves]).toEqual([true, 0]);
  await setUp(game, "2 4 0 0");
  await game.keyboard.press("ArrowUp");
  await expect(game.locator("#speech")).toContainText("Up is blocked.");
  await setUp(game, "1024 1024 8 16", "16 32 64 128", "64 128 256 512", "8 16 32 64");
  await game.keyboard.press("ArrowLeft");
  await expect(game.locator("#speech")).toContainText(worded("WonAndOver", "2048"));
});

test("after a burst of moves, the table and the announcement show the last one", async ({ game }) => {
  const { board, score } = await game.evaluate(async () => {
    game2048.newGame({ seed: 1 });
    for (let turn = 0; game2048.state().moves < 20; turn++) {
      await new Promise(requestAnimationFrame);
      game2048.move(["left", "down", "right", "up"][turn % 4]);
    }
    return game2048.state();
  });
  await expect(game.locator("#cells td")).toHaveText(board.flat().map((tile) => `${tile || "empty"}`));
  await expect(game.locator("#speech")).toContainText(`Score ${score}.`);
});

test("the keyboard reaches every control with a visible focus, and the dialog gives the focus back", async ({ game }) => {
  const focused = () => game.evaluate(() => `${document.activeElement.id} ${getComputedStyle(document.activeElement).outlineStyle}`);
  for (const id of ["open-menu", "new-game", "open-today", "hint", "undo", "board", "left", "up", "down", "right"]) {
    await game.keyboard.press("Tab");
    expect(await focused()).toBe(`${id} solid`);
  }
  await game.locator("#open-menu").press("Enter");
  await game.locator("#open-settings").press("Enter");
  await expect(game.locator("#panel-title")).toBeFocused();
  await game.locator("#back").press("Space");
  await expect(game.locator("#open-settings")).toBeFocused();
  await game.keyboard.press("Escape");
  await expect(game.locator("#open-menu")).toBeFocused();
  await play(game, 1);
  await game.keyboard.press("Control+z");
  await game.getByRole("button", { name: "Redo" }).press("Enter");
  await expect(game.locator("#board")).toBeFocused();
});

test("forced colours keep tiles and buttons outlined", async ({ game }) => {
  await game.emulateMedia({ forcedColors: "active" });
  for (const selector of ["#tiles b:visible", "#new-game", "#cells td"]) {
    const { borderTopWidth, borderTopColor } = await game.locator(selector).first().evaluate((element) => ({ ...getComputedStyle(element) }));
    expect([borderTopWidth, borderTopColor]).not.toContain("0px");
    expect(borderTopColor).toMatch(/^rgb\(/);
  }
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("numbers follow the locale, and the language switches at once and is remembered", async ({ game }) => {
    await setUp(game, "1024 1024 0 0");
    await game.keyboard.press("ArrowLeft");
    await expect(game.locator("#score")).toHaveText("2.048");
    await openPanel(game, "settings");
    await tap(game, "#set-language-zh");
    await expect(game.locator("#panel-title")).toHaveText("设置");
    await reload(game);
    await expect(game.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect(game.locator("#score")).toHaveText("2,048");
    await game.keyboard.press("ArrowDown");
    await expect(game.locator("#speech")).toHaveText(/^第 \d 行第 \d 列出现 [24]。得分 2,048。/);
  });
});
