import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["crates/web/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, wasm_bindgen: "readonly" } },
    // The module and the page's last script use them.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^pocket2048(Copy)?$" }] },
  },
  {
    files: ["src/bin/pocket2048/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    // These run in Node and send functions to the page.
    files: ["**/*.mjs", "*.config.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, game2048: "readonly", axe: "readonly", wasm_bindgen: "readonly" } },
  },
];
