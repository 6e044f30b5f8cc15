// Starts the WebAssembly module and its worker. The game itself is in the module.
"use strict";

// One name only, so that none clashes with a script that the file's owner adds.
const pocket2048 = (() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /**
   * The encoded parts are in templates, which browsers parse faster than scripts.
   * @param {string} id
   */
  const encoded = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.textContent;

  /**
   * Base 85: five characters from "(" up for four bytes, with "~", "!" and "#" in place of the less-than, greater-than
   * and at signs. The first character counts the padding.
   * The first move waits for this loop, mostly before it is optimised, so it does as little as it can.
   * @param {string} text
   */
  function decode85(text) {
    const codes = new Uint8Array(text.length);
    new TextEncoder().encodeInto(text, codes);
    const digit = Uint8Array.from({ length: 128 }, (_, code) => code - "(".charCodeAt(0));
    // A table, because replacing these in the text takes longer than all the decoding.
    for (const [written, meant] of ["~<", "!>", "#@"]) digit[written.charCodeAt(0)] = digit[meant.charCodeAt(0)];
    const count = Math.floor(codes.length / 5);
    const words = new Uint32Array(count);
    for (let word = 0, at = 1; word < count; word++) {
      const high = (digit[codes[at++]] * 85 + digit[codes[at++]]) * 85 + digit[codes[at++]];
      words[word] = (high * 85 + digit[codes[at++]]) * 85 + digit[codes[at++]];
    }
    return new Uint8Array(words.buffer, 0, 4 * count - Number(text[0]));
  }

  /** The bindings' text and the module, which are deflated together. The module begins at the first zero byte. */
  async function unpackProgram() {
    const stream = new DecompressionStream("deflate");
    const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
    // The reading side reports any failure.
    writer.write(decode85(encoded("program"))).catch(() => {});
    writer.close().catch(() => {});
    // A `Response` would gather the pieces too, but only after the parser has been through the networks' long text.
    const bytes = new Uint8Array(Number(byId("program").dataset.bytes));
    for (let at = 0, piece; (piece = (await reader.read()).value); at += piece.length) bytes.set(piece, at);
    const border = bytes.indexOf(0);
    return { bindings: new TextDecoder().decode(bytes.subarray(0, border)), wasm: bytes.subarray(border) };
  }

  /**
   * Brings the module to life. Doing so at once puts the first move ahead of the parsing of the network's text.
   * @param {Uint8Array<ArrayBuffer>} wasm
   */
  async function instantiate(wasm) {
    try {
      const module = new WebAssembly.Module(wasm);
      wasm_bindgen.initSync({ module });
      return module;
    } catch (error) {
      // Before version 115, Chromium refuses to do that with a module of this size.
      if (!(error instanceof RangeError)) throw error;
      const module = await WebAssembly.compile(wasm);
      await wasm_bindgen({ module_or_path: module });
      return module;
    }
  }

  /** The browser takes a while to open its database, and can do so while the module is compiled. src/storage opens it again. */
  function warmDatabase() {
    const opening = indexedDB.open("pocket2048");
    opening.onupgradeneeded = () => opening.result.createObjectStore("entries");
    opening.onsuccess = () => opening.result.close();
    opening.onerror = (event) => event.preventDefault();
  }

  /** The worker's script, after the bindings. Its first message brings the module and the network. */
  function workerMain() {
    self.onmessage = ({ data: { module, weights } }) => {
      wasm_bindgen.initSync({ module });
      wasm_bindgen.start_engine(decode85(weights));
      self.onmessage = ({ data: order }) => self.postMessage(wasm_bindgen.run_engine(order));
    };
  }

  delete document.documentElement.dataset.unstarted;
  try {
    // Before the first paint, so that a chosen theme never flashes.
    document.documentElement.dataset.theme = localStorage.getItem("pocket2048:1:theme") ?? "auto";
    warmDatabase();
  } catch {
    // Storage is blocked, and the game will say so.
  }

  /** @type {{bindings: string, module: WebAssembly.Module}} */
  let program;
  let hasStarted = false;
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
    document.querySelector("main")?.toggleAttribute("hidden", true);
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
    const source = new Blob([program.bindings, `\n${decode85}\n(${workerMain})()`], { type: "text/javascript" });
    // A classic worker, because Chromium refuses module workers from file://.
    const started = new Worker(URL.createObjectURL(source));
    started.onmessage = ({ data: report }) => wasm_bindgen.engine_reported(report);
    started.onerror = (event) => {
      event.preventDefault();
      started.onerror = null;
      dropWorker();
    };
    started.postMessage({ module: program.module, weights: encoded("weights") });
    return started;
  }

  parsed.then(() => hasStarted || fail("damaged", "the file is cut short"));

  return {
    async start() {
      hasStarted = true;
      // These two are the newest things that the game needs of Safari and Firefox, and of Chromium.
      if (typeof DecompressionStream !== "function" || !CSS.supports("container-type", "size")) {
        return fail("outdated", "this browser is too old");
      }
      if (typeof WebAssembly !== "object") return fail("unsupported", "this browser lacks WebAssembly");
      let suspect = "damaged";
      try {
        const { bindings, wasm } = await unpackProgram();
        suspect = "unsupported";
        document.head.append(Object.assign(document.createElement("script"), { text: bindings }));
        program = { bindings, module: await instantiate(wasm) };
        suspect = "crashed";
        wasm_bindgen.start_page();
      } catch (error) {
        fail(suspect, String(error));
      }
    },
    ready() {
      obstacle = "";
      // Not sooner, or what a waiting script then adds to the page would get into the file's own copy.
      parsed.then(resolveReady);
    },
    /** @param {string} message */
    crash: (message) => fail("crashed", message),
    /** @param {Uint8Array} order */
    ask(order) {
      (worker ??= startWorker()).then((running) => running.postMessage(order)).catch(dropWorker);
    },
  };
})();
