// Tests name the line that they expect, so that it can be reworded without them.
import { readFileSync } from "node:fs";
import { builtPage } from "./browsers.mjs";

const lines = readFileSync(builtPage, "utf8").split("\n");

/** The English of one of the page's lines, with these values in their places. */
export function worded(name, ...values) {
  const english = lines.find((line) => line.startsWith(`${name} | `)).split("|")[1].trim();
  const fill = (_, place, one, many) => (one ? (values[place] === "1" ? one : many) : values[place]);
  return english.replace(/\{(\d)(?::(.*?)\/(.*?))?\}/g, fill);
}
