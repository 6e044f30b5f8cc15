import { VISIONS, contrast, distance } from "./support/colour.mjs";
import { call, drawnBoard, expect, openPanel, play, reload, setUp, state, tap, test, worded } from "./support/game.mjs";
import { clipped } from "./support/screens.mjs";

const board = (rows, cols, exponent) => Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => 2 ** exponent(row * cols + col)));

async function tilesOf(page, rows) {
  await call(page, "newGame", { board: rows });
  await drawnBoard(page);
  return page.locator("#tiles b:visible").evaluateAll((tiles) => tiles.sort((a, b) => a.textContent - b.textContent).map((tile) => {
    const { color, backgroundColor, fontSize } = getComputedStyle(tile);
    const range = document.createRange();
    range.selectNodeContents(tile);
    const [text, box] = [range.getBoundingClientRect(), tile.getBoundingClientRect()];
    return { label: tile.textContent, color, backgroundColor, size: parseFloat(fontSize), fits: text.width <= box.width && text.height <= box.height };
  }));
}

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}: every tile has its own colour and 4.5:1 text, and neighbours stay apart for the colour-blind`, async ({ game }) => {
    await game.emulateMedia({ colorScheme });
    const tiles = await tilesOf(game, board(3, 6, (cell) => cell + 1));
    expect(new Set(tiles.map((tile) => tile.backgroundColor)).size).toBe(18);
    let previous = await game.locator("#cells td").first().evaluate((cell) => getComputedStyle(cell).backgroundColor);
    for (const { label, color, backgroundColor } of tiles) {
      expect.soft(contrast(color, backgroundColor), label).toBeGreaterThanOrEqual(4.5);
      for (const [name, vision] of Object.entries(VISIONS)) expect.soft(distance(previous, backgroundColor, vision), `${label}, ${name}`).toBeGreaterThan(12);
      previous = backgroundColor;
    }
  });
}

test("labels fit on a 320 px screen: at 14 px or more on 4x4, and 12 px on 8x8", async ({ game }) => {
  await game.setViewportSize({ width: 320, height: 568 });
  for (const [side, least] of [[4, 14], [6, 13], [8, 12]]) {
    const tiles = await tilesOf(game, board(side, side, (cell) => 17 - (cell % 17)));
    expect(tiles.filter((tile) => !tile.fits || tile.size < least)).toEqual([]);
  }
});

test("the board is large, and stays put whatever the score; boards of every shape fit", async ({ game }) => {
  for (const [width, height, leastBoard] of [[195, 360, 180], [320, 454, 240], [320, 568, 290], [360, 640, 330], [640, 280, 250], [1366, 650, 560], [1920, 1080, 750]]) {
    await game.setViewportSize({ width, height });
    await call(game, "newGame", { rows: 4, cols: 4 });
    await play(game, 1);
    await drawnBoard(game);
    const start = await game.locator("#board").boundingBox();
    expect.soft(start.width, `${width}x${height}`).toBeGreaterThanOrEqual(leastBoard);
    for (const score of [99_999, 3_932_156, 123_456_789_012]) {
      await call(game, "newGame", { board: board(4, 4, (cell) => Math.max(2, cell + 1)), score });
      await play(game, 1);
      await drawnBoard(game);
      expect.soft([await game.locator("#board").boundingBox(), await clipped(game)], `${score} at ${width}x${height}`).toEqual([start, []]);
    }
    for (const [rows, cols] of [[2, 8], [8, 2], [8, 8]]) {
      await call(game, "newGame", { rows, cols });
      await drawnBoard(game);
      expect.soft(await clipped(game), `${rows}x${cols} at ${width}x${height}`).toEqual([]);
    }
  }
});

test("a chosen theme is in force before the first paint", async ({ game }) => {
  await openPanel(game, "settings");
  await tap(game, "#set-theme-dark");
  await game.addInitScript(() => new MutationObserver(() => document.body && (window.firstColour ??= getComputedStyle(document.body).backgroundColor)).observe(document, { childList: true, subtree: true }));
  await reload(game);
  expect(await game.evaluate(() => window.firstColour)).toBe("rgb(29, 26, 24)");
});

test("settings take effect at once and are remembered", async ({ game }) => {
  await openPanel(game, "settings");
  for (const name of ["pad", "undo", "hints", "letters", "pace"]) await tap(game, `#set-${name}`);
  await tap(game, "#set-animation-fast");
  await reload(game);
  await setUp(game, "0 0 0 0", "0 8 0 0");
  for (const key of ["a", "ArrowUp", "Control+z"]) await game.keyboard.press(key);
  expect((await state(game)).board[0][1]).toBe(8);
  for (const id of ["#pad", "#undo", "#hint"]) await expect(game.locator(id)).toBeHidden();
  await expect(game.locator("#pace")).toContainText(/^0:0\d · 1 move /);
  await expect(game.locator("#tiles > div").last()).toHaveCSS("animation-duration", "0.085s");
});

test("each size keeps its game and best, and a small one shows its goal", async ({ game }) => {
  const classic = await play(game, 15);
  await openPanel(game, "boards");
  await tap(game, "#size-2x4");
  await expect(game.locator("#cells tr")).toHaveCount(2);
  await play(game, 1);
  await reload(game);
  await expect(game.locator("#status")).toHaveText(worded("Goal", "128"));
  expect((await state(game)).best).toBeLessThan(classic.best);
  await openPanel(game, "boards");
  await tap(game, "#rows-more", "#rows-more", "#switch-size");
  await expect.poll(() => state(game)).toEqual(classic);
});
