// What boot.js uses of the generated bindings. The exports are in src/lib.rs, src/engine.rs and src/console.rs.
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  start_page(): void;
  console_call(name: string, first: unknown, second: unknown): unknown;
  engine_reported(report: Uint8Array): void;
  start_engine(weights: Uint8Array): void;
  run_engine(order: Uint8Array): Uint8Array;
};

interface Window {
  game2048: { ready: Promise<unknown> };
}
