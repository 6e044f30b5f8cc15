// The rules block and the owner's scripts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./support/browsers.mjs";
import { addScript, edit, editRules } from "./support/editing.mjs";
import { call, expect, open, play, reload, saved, state, tap, test } from "./support/game.mjs";

const tiles = async (page) => (await state(page)).board.flat().filter(Boolean);

test("each rule acts after a refresh, in a file saved as Windows editors save it", async ({ page, address }) => {
  editRules(address, { fours: "１００％", "start-tiles": 5, goal: 8, size: "3 X 5", swipe: 100 });
  edit(address, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  await open(page, address);
  expect([(await state(page)).board.map((row) => row.length), await tiles(page)]).toEqual([[5, 5, 5], [4, 4, 4, 4, 4]]);
  await expect(page.locator("#standing")).toContainText("Custom rules");

  const { x, y } = await page.locator("#board").boundingBox();
  async function swipe(across, down) {
    await page.mouse.move(x + 20, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 20 + across, y + 20 + down);
    await page.mouse.up();
    return (await state(page)).moves;
  }
  expect([await swipe(90, 0), await swipe(0, 90)]).toEqual([0, 0]);
  expect((await swipe(110, 0)) + (await swipe(0, 110))).toBeGreaterThan(0);
  expect(await play(page, 6)).toMatchObject({ won: true, best: 0 });
  await saved(page);
  await reload(page);
  await play(page, 6);
  expect(await tiles(page)).not.toContain(2);
});

test("a bad line is quoted as text, and play goes on with the default", async ({ page, address }) => {
  editRules(address, { fours: "<img id=injected>" });
  await open(page, address);
  await expect(page.locator("#notices")).toContainText(/“fours = <img id=injected>”.*0% to 100%/);
  await expect(page.locator("#injected")).toHaveCount(0);
  expect((await play(page, 3)).moves).toBe(3);
});

test("the examples work once they are uncommented", async ({ page, address }) => {
  edit(address, (text) => text.replace(/<script id="my-script"[^]*?<\/script>/, (script) => script.replaceAll(/^\/\//gm, "")));
  await open(page, address);
  await page.waitForFunction(() => game2048.state().score >= 8 && document.title === `${game2048.state().score} | 2048`);
});

test("the scripts of docs/editing.md work", async ({ page, address }) => {
  const blocks = [...readFileSync(join(root, "docs/editing.md"), "utf8").matchAll(/```js\r?\n([^]*?)```/g)];
  expect(blocks.length).toBeGreaterThan(0);
  addScript(address, blocks.map(([, code]) => code).join("\n"));
  await open(page, address);
  await page.waitForFunction(() => game2048.state().score >= 8);
});

test("added and edited scripts run, and one that throws stops nothing else", async ({ page, address, problems }) => {
  addScript(address, 'throw new Error("my mistake");');
  edit(address, (text) => text
    .replace("// Starts the WebAssembly", "// Three more words. Starts the WebAssembly")
    .replace("</head>", "<script>const byId = 1, ready = 2; window.ran = [byId];</script></head>")
    .replace("</body>", "<script>ran.push(ready);</script><script>not even syntax</script></body>"));
  await open(page, address);
  expect((await play(page, 3)).moves).toBe(3);
  expect(await page.evaluate(() => window.ran)).toEqual([1, 2]);
  expect(problems.splice(0)).toEqual([expect.stringContaining("Unexpected"), "my mistake"]);
});

test("the policy keeps an added script from loading or fetching anything", async ({ page, address }) => {
  // These addresses reach no network even if the policy is wrong.
  addScript(address, `
    window.blocked = new Set();
    addEventListener("securitypolicyviolation", (event) => blocked.add(event.effectiveDirective));
    fetch("data:,").catch(() => {});
    new Image().src = "beside.png";
    document.head.append(Object.assign(document.createElement("script"), { src: "beside.js" }));
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "beside.css" }));
    document.body.append(Object.assign(document.createElement("iframe"), { src: "beside.html" }));`);
  await open(page, address);
  await expect.poll(() => page.evaluate(() => [...window.blocked].sort())).toEqual(["connect-src", "frame-src", "img-src", "script-src-elem", "style-src-elem"]);
  expect(await page.locator("meta[http-equiv]").getAttribute("content")).not.toMatch(/http|ws|\*|self/);
});

test("the page parses no text as markup", async ({ page, address }) => {
  await page.addInitScript(() => {
    window.parsed = [];
    const record = (text) => void window.parsed.push(text);
    for (const name of ["innerHTML", "outerHTML"]) Object.defineProperty(Element.prototype, name, { set: record });
    Element.prototype.insertAdjacentHTML = Element.prototype.setHTMLUnsafe = Range.prototype.createContextualFragment = record;
    DOMParser.prototype.parseFromString = document.write = record;
  });
  const markup = "<img src=x onerror=parsed.push(1)>";
  editRules(address, { goal: markup });
  await open(page, address);
  await page.setInputFiles("#game-file", [1, 2].map((n) => ({ name: markup + n, mimeType: "text/plain", buffer: Buffer.from(markup) })));
  await expect(page.locator("#notices")).toContainText(`${markup}2`);
  await call(page, "newGame", { seed: markup });
  await tap(page, "#open-menu", "#open-share");
  await expect(page.locator("#card")).toContainText(markup);
  await Promise.all([page.waitForEvent("download"), tap(page, "#send-page")]);
  expect(await page.evaluate(() => [window.parsed, document.images.length])).toEqual([[], 0]);
});

test("game2048:change follows each change with the state, and a listener may move", async ({ game }) => {
  await game.evaluate(() => {
    window.heard = [];
    addEventListener("game2048:change", ({ detail }) => window.heard.push(detail));
  });
  const heard = () => game.evaluate(() => window.heard.splice(0));
  const changes = [
    () => play(game, 1),
    () => tap(game, "#undo"),
    () => call(game, "redo"),
    () => call(game, "newGame", { board: [[2, 4], [0, 0]] }),
    () => call(game, "importGame", "1200000000000003"),
  ];
  for (const change of changes) {
    await change();
    expect(await heard()).toEqual([await state(game)]);
  }
  await call(game, "undo");
  await tap(game, "#open-menu", "#close");
  expect(await heard()).toEqual([]);

  await game.evaluate(() => {
    addEventListener("game2048:change", ({ detail }) => detail.moves < 3000 && ["down", "left", "right", "up"].some((way) => game2048.move(way)));
    game2048.newGame({ rows: 8, cols: 8, seed: 1 });
  });
  expect(await game.evaluate(() => window.heard.map((state) => state.moves))).toEqual([...Array(3001).keys()]);
});

test("all that can be edited comes before the encoded parts, and nothing looks like an e-mail address", async ({ address }) => {
  const text = readFileSync(fileURLToPath(address), "utf8");
  const places = ["slide_row", "\nfours = 10%", '<script id="my-script"', "--paper:", '<script id="words"', 'id="crashed"', '<template id="program"'];
  const found = places.map((place) => text.indexOf(place));
  expect(found).toEqual(found.filter((at) => at >= 0).toSorted((a, b) => a - b));
  expect(text.match(/[\w.+-]@[\w-]+\.\w/g)).toBe(null);
});
