// The game sends itself: files, copies of copies, and the share sheet.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { addScript, edit, editRules } from "./support/editing.mjs";
import { call, expect, loseByHand, open, openPanel, play, reload, saved, state, tap, test } from "./support/game.mjs";
import { whileServed } from "./support/server.mjs";

/** Presses a button of Share, and keeps the download under this path. */
async function download(page, button, path) {
  const [file] = await Promise.all([page.waitForEvent("download"), tap(page, button)]);
  await file.saveAs(path);
  return { address: pathToFileURL(path).href, bytes: readFileSync(path), name: file.suggestedFilename() };
}

const withoutChallenge = ({ bytes }) => String(bytes).replace(/(<script id="challenge"[^>]*>)[^<]*/, "$1");

test("a challenge goes to a friend and back, with the sender's edits and nothing else of theirs", async ({ page, browser, address, folder }) => {
  editRules(address, { fours: "50%" });
  addScript(address, 'await game2048.ready; document.body.append(Object.assign(document.createElement("aside"), { textContent: "<br>" + location.href }));');
  edit(address, (text) => text
    .replace(/(--paper: +var\(--light,) #\w+/, "$1 #fafbfc")
    .replace("</body>", '<footer>By Me</footer><script>document.body.append(document.createElement("hr"));</script></body>'));
  await open(page, address);
  await call(page, "newGame", { seed: "a private seed" });
  await play(page, 5);
  await openPanel(page, "settings");
  await tap(page, "#set-theme-dark", "#close", "#new-game");
  const [start, theirs] = [await state(page), await loseByHand(page)];
  await tap(page, "#share-result");
  const first = await download(page, "#send-challenge", join(folder, "first.html"));
  await expect(page.locator("#notices")).toContainText(first.name);
  const sent = String(first.bytes);
  for (const secret of ["a private seed", folder, '<html id="page" lang="en" data-theme', "<aside", "<hr"]) expect(sent.includes(secret), secret).toBe(false);
  expect(sent.match(/p1\.\dx\d/g)).toHaveLength(1);
  expect(Math.abs(withoutChallenge(first).length - readFileSync(fileURLToPath(address), "utf8").length)).toBeLessThan(200);

  const friend = await open(await browser.newPage(), first.address);
  await expect(friend.locator("#to-beat")).toHaveText(`Beat ${theirs.score.toLocaleString("en-US")} from the same start`);
  expect((await state(friend)).board).toEqual(start.board);
  await expect(friend.locator("body")).toHaveCSS("background-color", "rgb(250, 251, 252)");
  await expect(friend.locator("body > :is(aside, hr, footer)")).toHaveCount(3);
  expect((await call(friend, "hint")).direction).toBeTruthy();
  await loseByHand(friend);
  await expect(friend.locator("#duel")).toContainText(/A tie.*You.*With hints.*Friend.*No undo, no hints/);
  for (const [width, height] of [[195, 360], [360, 195], [640, 280], [360, 640]]) {
    await friend.setViewportSize({ width, height });
    for (const id of ["#duel", "#watch-rival", "#share-result"]) await expect(friend.locator(id)).toBeInViewport({ ratio: 0.99 });
  }
  await tap(friend, "#share-result");
  const second = await download(friend, "#send-challenge", join(folder, "second.html"));
  const bare = await download(friend, "#send-page", join(folder, "bare.html"));
  expect([withoutChallenge(second), String(bare.bytes)].map((text) => text === withoutChallenge(first))).toEqual([true, true]);

  await tap(friend, "#close", "#new-game");
  const own = await play(friend, 3);
  await saved(friend);
  await reload(friend);
  expect((await play(friend, 1)).moves).toBe(own.moves + 1);
  await expect(friend.locator("#to-beat")).toHaveCount(0);
  await friend.setInputFiles("#game-file", fileURLToPath(first.address));
  await expect(friend.locator("#to-beat")).toBeVisible();
  await friend.close();

  await open(page, second.address);
  await expect(page.locator("#to-beat")).toBeVisible();
  expect((await play(page, 2)).moves).toBe(2);
});

test("where the game is hosted, a challenge is a link", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await whileServed(async (address) => {
    const { score } = await loseByHand(await open(page, address));
    await tap(page, "#share-result", "#send-challenge");
    await expect(page.locator("#notices")).toContainText("Copied");
    await expect(page.locator("#copied")).toBeInViewport();
    const friend = await open(await browser.newPage(), await page.evaluate(() => navigator.clipboard.readText()));
    await expect(friend.locator("#to-beat")).toContainText(score.toLocaleString("en-US"));
    expect(friend.url()).toBe(address);
    await friend.close();
  });
});

test("the picture shows the board in the page's colours", async ({ game, folder }) => {
  await call(game, "newGame", { board: [[2048, 0], [0, 32]] });
  await openPanel(game, "share");
  const { bytes } = await download(game, "#send-picture", join(folder, "result.png"));
  const colours = await game.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const card = document.getElementById("card").getBoundingClientRect();
    return [...document.querySelectorAll("#card .tiles b")].map((tile) => {
      const [box, scale] = [tile.getBoundingClientRect(), picture.width / card.width];
      const [red, green, blue] = canvas.getImageData((box.x + box.width / 2 - card.x) * scale, (box.y + 6 - card.y) * scale, 1, 1).data;
      return [`rgb(${red}, ${green}, ${blue})`, getComputedStyle(tile).backgroundColor];
    });
  }, [...bytes]);
  expect(colours.map(([painted]) => painted)).toEqual(colours.map(([, shown]) => shown));
  expect(new Set(colours.flat()).size).toBe(3);
});

const SHEETS = { "pages and text": ["text/plain", "text/html"], "no files": [] };
for (const [takes, types] of Object.entries(SHEETS)) {
  test(`a share sheet that takes ${takes} gets those, and the rest are downloaded`, async ({ page, address }) => {
    await page.addInitScript((types) => {
      window.shared = [];
      navigator.canShare = ({ files }) => files.every((file) => types.includes(file.type));
      navigator.share = async ({ files }) => void window.shared.push(files[0].type);
    }, types);
    const downloads = [];
    page.on("download", (file) => downloads.push(file.suggestedFilename().endsWith(".png") ? "image/png" : "text/html"));
    await loseByHand(await open(page, address));
    await tap(page, "#share-result", "#send-challenge", "#send-picture");
    const sent = ["text/html", "image/png"];
    await expect.poll(async () => [await page.evaluate(() => window.shared), downloads])
      .toEqual([sent.filter((type) => types.includes(type)), sent.filter((type) => !types.includes(type))]);
    await tap(page, "#close");
    await openPanel(page, "archive");
    await tap(page, "#open-backup");
    await expect(page.locator("#share-backup")).toHaveCount(types.length ? 1 : 0);
  });
}
