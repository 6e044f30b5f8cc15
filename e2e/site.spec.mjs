// What `pocket2048 page --site` writes, on a static host.
import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromiumOptions } from "./support/browsers.mjs";
import { call, expect, open, play, reload, saved, state, test as base } from "./support/game.mjs";
import { host } from "./support/host.mjs";

const PATH = "family/我的 games";

const test = base.extend({
  site: async ({ folder }, use) => {
    test.skip(!process.env.POCKET2048, "POCKET2048 does not name the command");
    const files = join(folder, "www", PATH);
    execFileSync(process.env.POCKET2048, ["page", "--site", files]);
    const { origin, stop } = await host(join(folder, "www"));
    const edit = (name, change) => writeFileSync(join(files, name), change(readFileSync(join(files, name), "utf8")));
    await use({ files, origin, address: new URL(`${PATH}/`, origin).href, edit, stop });
    stop();
  },
});

async function install(page, address) {
  await open(page, address);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

/** Each cache's name, with the addresses in it. */
const cached = (page) => page.evaluate(async () => {
  const list = async (name) => [name, (await (await caches.open(name)).keys()).map((request) => request.url).sort()];
  return Object.fromEntries(await Promise.all((await caches.keys()).map(list)));
});

const keptPage = (page) => page.evaluate(async () => (await (await caches.match("index.html")).text()).match(/^NewGame .*/m)[0]);

test("the site can be installed, with its icons and the theme's colour", async ({ site, folder }) => {
  // Private windows, such as the usual fixture's, install nothing.
  const profile = await chromium.launchPersistentContext(join(folder, "profile"), chromiumOptions);
  const page = await profile.newPage();
  const complaints = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  await install(page, site.address);
  const cdp = await profile.newCDPSession(page);
  expect((await cdp.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  const { url, errors, data } = await cdp.send("Page.getAppManifest");
  const manifest = JSON.parse(data);
  expect([errors, new URL(manifest.start_url, url).href]).toEqual([[], site.address]);

  const apple = { src: await page.locator("link[rel=apple-touch-icon]").getAttribute("href"), sizes: "180x180" };
  for (const { src, sizes } of [...manifest.icons, apple]) {
    const measure = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    };
    expect(await page.evaluate(measure, src)).toBe(sizes);
  }

  const bars = page.locator("meta[name=theme-color]");
  await expect(bars).toHaveAttribute("content", manifest.theme_color);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(bars).not.toHaveAttribute("content", manifest.theme_color);
  await page.evaluate(() => (document.documentElement.dataset.theme = "light"));
  await expect(bars).toHaveAttribute("content", manifest.theme_color);
  expect(complaints).toEqual([]);
  await profile.close();
});

test("after one visit it opens with the host gone, by any of its addresses", async ({ site, page }) => {
  await install(page, site.address);
  const before = await play(page, 5);
  await saved(page);
  site.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  for (const ending of ["", "index.html", "?from=chat"]) {
    expect(await state(await open(page, site.address + ending))).toEqual(before);
  }
  expect((await call(page, "hint")).direction).toMatch(/up|down|left|right/);
});

test("a new version comes at the next visit, and disturbs no game", async ({ site, page, context }) => {
  await install(page, site.address);
  await play(page, 3);
  site.edit("index.html", (text) => text.replace("NewGame | New Game |", "NewGame | Version two |"));
  site.edit("service-worker.js", (text) => `${text}// Version two.\n`);
  await page.evaluate(async () => {
    window.isFirstLoad = true;
    const replaced = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  const before = await play(page, 3);
  expect([before.moves, await page.evaluate(() => window.isFirstLoad)]).toEqual([6, true]);
  await expect(page.getByRole("button", { name: "New Game" })).toBeVisible();
  await reload(page);
  await expect(page.getByRole("button", { name: "Version two" })).toBeVisible();

  // Most versions change the page alone.
  site.edit("index.html", (text) => text.replace("Version two", "Version three"));
  await open(await context.newPage(), site.address);
  await expect.poll(() => keptPage(page)).toContain("Version three");
  site.stop();
  await reload(page);
  await expect(page.getByRole("button", { name: "Version three" })).toBeVisible();
  expect(await state(page)).toEqual(before);
});

test("half an upload, a rewritten page or a host's notice does not replace the game", async ({ site, page, context }) => {
  await install(page, site.address);
  const [worker] = context.serviceWorkers();
  const whole = readFileSync(join(site.files, "index.html"), "utf8");
  const notice = "<html>This site has expired</html>";
  const rewritten = (place) => `${whole.slice(0, place)}[email protected]${whole.slice(place)}`;
  for (const spoilt of [whole.slice(0, -1000), rewritten(whole.indexOf('id="program"') + 500), rewritten(-5000), notice]) {
    site.edit("index.html", () => spoilt);
    await expect(worker.evaluate("renew(PAGE)")).rejects.toThrow("the host did not send");
    await reload(page);
    expect((await play(page, 1)).moves).toBeGreaterThan(0);
  }
  // Many hosts answer any unknown address with a page.
  await expect(worker.evaluate("renew(folder + '?missing.js')")).rejects.toThrow("the host did not send");
});

test("it caches its own files, and leaves the host's others alone", async ({ site, page }) => {
  const own = readdirSync(site.files).filter((name) => name !== "service-worker.js").map((name) => site.address + name);
  writeFileSync(join(site.files, "notes.txt"), "a neighbour");
  await page.goto(`${site.address}notes.txt`);
  await page.evaluate(async () => (await caches.open("blog")).add("notes.txt"));
  await install(page, site.address);
  const neighbour = await page.goto(`${site.address}notes.txt`);
  expect([await neighbour.text(), neighbour.fromServiceWorker()]).toEqual(["a neighbour", false]);
  expect(await cached(page)).toEqual({ blog: [`${site.address}notes.txt`], [`pocket2048 ${site.address}`]: own.sort() });
});
