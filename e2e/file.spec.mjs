// The file as people edit it, as it gets damaged, and in browsers that cannot run it.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { edit } from "./support/editing.mjs";
import { call, expect, open, play, reload, saved, state, test } from "./support/game.mjs";

/** Expects this message alone, in both languages. */
async function expectFailure(page, english, chinese) {
  const shown = page.locator(".failure:visible");
  await expect(shown).toHaveCount(1);
  await expect(shown).toContainText(english);
  await expect(shown).toContainText(chinese);
}

for (const [locale, old, edited] of [["en-US", "New Game", "<b>Go</b> &amp;"], ["zh-CN", "新游戏", "<i>再来</i>一局"]]) {
  test.describe(locale, () => {
    test.use({ locale });
    test("an edited word shows after a refresh, as text", async ({ game, address }) => {
      await expect(game.getByRole("button", { name: old, exact: true })).toBeVisible();
      const before = await play(game, 2);
      await saved(game);
      edit(address, (text) => text.replace(/^NewGame \|.*/m, (line) => line.replace(old, edited)));
      await reload(game);
      await expect(game.getByRole("button", { name: edited, exact: true })).toHaveText(edited);
      expect(await state(game)).toEqual(before);
    });
  });
}

test("an edited colour shows, in a file saved as Windows editors save it", async ({ game, address }) => {
  edit(address, (text) => `\ufeff${text.replace(/(--paper: +var\(--light,) #\w+/, "$1 #010203").replaceAll("\n", "\r\n")}`);
  await reload(game);
  await expect(game.locator("body")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  expect((await call(game, "hint")).direction).toMatch(/up|down|left|right/);
});

test("the comment at the top leads to things that are there", async ({ address }) => {
  const [, comment, rest] = readFileSync(fileURLToPath(address), "utf8").match(/<!--([^]*?)-->([^]*)/);
  const signposts = comment.match(/\w+="\w+"/g);
  expect(signposts.length).toBeGreaterThan(1);
  expect(signposts.filter((signpost) => !rest.includes(signpost))).toEqual([]);
});

test("a failure's message can be edited too", async ({ page, address }) => {
  edit(address, (text) => text.replace("The game needs WebAssembly", "Ask Grandma").replace("游戏需要 WebAssembly", "去问奶奶"));
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(address);
  await expectFailure(page, "Ask Grandma", "去问奶奶");
});

const TOO_OLD = {
  "Safari before 16.4": () => delete window.DecompressionStream,
  "Chromium before 105": () => (CSS.supports = () => false),
};
for (const [browser, lack] of Object.entries(TOO_OLD)) {
  test(`a browser that lacks what ${browser} lacks is told to update`, async ({ page, address }) => {
    await page.addInitScript(lack);
    await expect(open(page, address)).rejects.toThrow("too old");
    await expectFailure(page, "too old", "版本过旧");
  });
}

test("a browser that cannot parse the script names both causes: an edit, and its age", async ({ page, address, problems }) => {
  edit(address, (text) => text.replace('"use strict";', "syntax from the future"));
  await page.goto(address);
  await expectFailure(page, "too old", "版本过旧");
  await expectFailure(page, "If you have edited", "如果你改过");
  expect(problems.splice(0)).toContain("pocket2048 is not defined");
});

test("with scripts off, only that is said", async ({ browser, address }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(address);
  await expect(page.locator(".failure:visible")).toHaveCount(1);
  await expect(page.locator("noscript .failure")).toBeVisible();
  await page.close();
});

test("it plays where large modules may not be compiled synchronously, as in Chromium before 115", async ({ page, address }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new RangeError("disallowed on the main thread");
    };
    for (const name of ["Module", "Instance"]) WebAssembly[name] = new Proxy(WebAssembly[name], { construct: refuse });
  });
  expect((await play(await open(page, address), 2)).moves).toBe(2);
});

const inProgram = (text) => text.indexOf('<template id="program"') + 5000;
const DAMAGE = {
  "cut short": (text) => text.slice(0, inProgram(text)),
  "missing a piece": (text) => text.slice(0, inProgram(text)) + text.slice(inProgram(text) + 100),
};
for (const [damage, spoil] of Object.entries(DAMAGE)) {
  test(`a file that is ${damage} says so`, async ({ page, address }) => {
    edit(address, spoil);
    await expect(open(page, address)).rejects.toThrow("the game has stopped");
    await expectFailure(page, "cut short or damaged", "不完整或已损坏");
  });
}

test("scores are grouped as the browser would, with or without its help", async ({ browser, address }) => {
  for (const locale of ["en-GB", "zh-TW", "en-IN"]) {
    const page = await open(await browser.newPage({ locale }), address);
    await call(page, "newGame", { board: [[2, 2], [0, 0]], score: 1_002_040 });
    await expect(page.locator("#score")).toHaveText((1_002_040).toLocaleString(locale));
    await page.close();
  }
});

test("after a panic the page says so, and a reload brings the game back", async ({ game, problems }) => {
  const before = await play(game, 3);
  await saved(game);
  await game.evaluate(() => document.getElementById("panel").remove());
  await game.click("#open-menu");
  await expectFailure(game, "reload the page", "刷新页面");
  problems.splice(0);
  await reload(game);
  expect(await state(game)).toEqual(before);
});
