// Starts the WebAssembly module and its worker. The game itself is in the module.
"use strict";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * The encoded parts are in templates, which browsers parse faster than scripts.
 * @param {string} id
 */
const encoded = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.textContent;

/**
 * Base 85: five characters from "(" up, skipping "<", for four bytes. The first character counts the padding.
 * @param {string} text
 */
function decode85(text) {
  const digits = new TextEncoder().encode(text);
  const words = new Uint32Array(digits.length / 5);
  for (let word = 0, at = 1; word < words.length; word++) {
    let value = 0;
    for (const end = at + 5; at < end; at++) value = value * 85 + digits[at] - (digits[at] > 60 ? 41 : 40);
    words[word] = value;
  }
  return new Uint8Array(words.buffer, 0, 4 * words.length - Number(text[0]));
}

/**
 * The module is in base 64, which is larger but which browsers decode natively: the first board waits for this.
 * @param {string} text
 */
function decode64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/**
 * The pieces are gathered here because a `Response` answers in a later task, behind the parsing of the network's text.
 * @param {Uint8Array<ArrayBuffer>} deflated
 */
async function inflate(deflated) {
  const stream = new DecompressionStream("deflate");
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  writer.write(deflated).catch(() => {});
  writer.close().catch(() => {});
  /** @type {Uint8Array[]} */
  const pieces = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) pieces.push(next.value);
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** The worker's script, after the bindings. Its first message brings the module and the network. */
function workerMain() {
  self.onmessage = ({ data: { module, weights } }) => {
    wasm_bindgen.initSync({ module });
    wasm_bindgen.start_engine(decode85(weights));
    self.onmessage = ({ data: order }) => self.postMessage(wasm_bindgen.run_engine(order));
  };
}

const pocket2048 = (() => {
  try {
    // Before the first paint, so that a chosen theme never flashes.
    document.documentElement.dataset.theme = localStorage.getItem("pocket2048:1:theme") ?? "auto";
  } catch {
    // Storage is blocked, and the game will say so.
  }

  /** @type {WebAssembly.Module | undefined} */
  let module;
  /** @type {Promise<Worker> | undefined} */
  let worker;
  /** @type {(value?: unknown) => void} */
  let resolveReady = () => {};
  /** @type {(error: Error) => void} */
  let rejectReady = () => {};
  let obstacle = "the game is still loading: await game2048.ready first";
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  const ready = new Promise((resolve, reject) => ([resolveReady, rejectReady] = [resolve, reject]));
  ready.catch(() => {}); // The page itself shows the failure.
  const calls = "state move newGame slide slideRow selfTest undo redo exportGame importGame hint analyse review games backup restore".split(" ");
  const call = (/** @type {string} */ name) => (/** @type {unknown} */ first, /** @type {unknown} */ second) => {
    if (obstacle) throw new Error(obstacle);
    return wasm_bindgen.console_call(name, first, second);
  };
  window.game2048 = { ready, ...Object.fromEntries(calls.map((name) => [name, call(name)])) };

  /**
   * @param {string} id
   * @param {string} detail
   */
  function fail(id, detail) {
    obstacle = `the game has stopped: ${detail}`;
    byId("game").hidden = true;
    document.querySelector("dialog")?.remove();
    byId("crash-detail").textContent = detail;
    byId(id).hidden = false;
    rejectReady(new Error(obstacle));
  }

  function dropWorker() {
    worker?.then((failed) => failed.terminate(), () => {});
    worker = undefined;
    wasm_bindgen.engine_reported(new Uint8Array());
  }

  async function startWorker() {
    await parsed;
    const source = new Blob([byId("bindings").textContent, `\n${decode85}\n(${workerMain})()`], { type: "text/javascript" });
    const started = new Worker(URL.createObjectURL(source));
    started.onmessage = ({ data: report }) => wasm_bindgen.engine_reported(report);
    started.onerror = (event) => {
      event.preventDefault();
      started.onerror = null;
      dropWorker();
    };
    started.postMessage({ module, weights: encoded("weights") });
    return started;
  }

  return {
    async start() {
      if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
        return fail("unsupported", "this browser lacks WebAssembly");
      }
      try {
        // Not compiled in the background, for the reason given at `inflate`.
        module = new WebAssembly.Module(await inflate(decode64(encoded("wasm"))));
        wasm_bindgen.initSync({ module });
        wasm_bindgen.start_page();
      } catch (error) {
        fail(error instanceof WebAssembly.CompileError ? "unsupported" : "crashed", String(error));
      }
    },
    ready() {
      obstacle = "";
      resolveReady();
    },
    /** @param {string} message */
    crash: (message) => fail("crashed", message),
    /** @param {Uint8Array} order */
    ask(order) {
      (worker ??= startWorker()).then((running) => running.postMessage(order)).catch(dropWorker);
    },
  };
})();
