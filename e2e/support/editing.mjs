import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "./game.mjs";

/** Changes the text of the page at this file address, as its owner would in an editor. */
export function edit(address, change) {
  const path = fileURLToPath(address);
  const before = readFileSync(path, "utf8");
  const after = change(before);
  expect(after === before, "the edit finds its place").toBe(false);
  writeFileSync(path, after);
}

/** Sets lines of the rules block, such as `{ fours: "50%" }`. */
export const editRules = (address, rules) =>
  edit(address, (text) => Object.entries(rules).reduce((text, [name, value]) => text.replace(new RegExp(`^${name} = \\S+`, "m"), `${name} = ${value}`), text));

/** Adds code to the place that is marked for the owner's script. */
export const addScript = (address, code) => edit(address, (text) => text.replace(/<script id="my-script".*>/, (tag) => `${tag}\n${code}`));
