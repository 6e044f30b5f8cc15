// Firefox and WebKitGTK behind one small interface: `openTab(address)` gives `{run, press, reload, front}`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "./browsers.mjs";

const firefox = findProgram("firefox-esr", "firefox");
const [webDriver, xvfb] = [findProgram("WebKitWebDriver"), findProgram("Xvfb")];

async function launchFirefox(_folder, preferences = {}) {
  // The driver would otherwise let local files share storage, as stock Firefox does not.
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox, extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true, ...preferences } });
  return {
    async openTab(address) {
      const page = await browser.newPage();
      await page.goto(address);
      return { run: (script) => page.evaluate(script), press: (key) => page.keyboard.press(key), reload: () => page.reload(), front: () => page.bringToFront() };
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function launchWebKit(folder) {
  const screen = spawn(xvfb, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder, NO_AT_BRIDGE: "1" };
  const driver = spawn(webDriver, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore", detached: true });
  const stop = () => [process.kill(-driver.pid), screen.kill()];
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 100 && !(await send("/status").catch(() => false)); tries++) await sleep(100);
    const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    const KEYS = { ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015" };
    return {
      async openTab(url) {
        const { handle } = await send(`${session}/window/new`, { type: "window" });
        const front = () => send(`${session}/window`, { handle });
        await front();
        await send(`${session}/url`, { url });
        const keys = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }));
        return {
          run: (script) => send(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
          press: (key) => send(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions: keys(key) }] }),
          reload: () => send(`${session}/refresh`, {}),
          front,
        };
      },
      close: stop,
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const ENGINES = [
  { name: "Firefox", isInstalled: Boolean(firefox), launch: launchFirefox },
  { name: "WebKitGTK", isInstalled: Boolean(webDriver && xvfb), launch: launchWebKit },
];
