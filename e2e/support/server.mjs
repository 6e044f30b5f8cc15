import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { builtPage } from "./browsers.mjs";

/** Serves the page on loopback, as a static host would, while `work` runs. */
export async function whileServed(work) {
  const server = createServer((request, response) => {
    response.writeHead(request.url === "/games/2048.html" ? 200 : 404, { "content-type": "text/html" }).end(readFileSync(builtPage));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await work(`http://127.0.0.1:${server.address().port}/games/2048.html`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
