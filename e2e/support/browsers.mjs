// Finds browsers, and makes lone copies of the page.
import { copyFileSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const builtPage = join(root, "2048.html");

/** The first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With no path, Playwright uses the browser that it downloaded. */
export const chromiumOptions = {
  executablePath: process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "pocket2048-"));

/** The address of a copy of the page, alone in a folder with an awkward name. */
export function loneCopy(folder) {
  const path = join(folder, "my 游戏.html");
  copyFileSync(builtPage, path);
  return pathToFileURL(path).href;
}
