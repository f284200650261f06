import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { ROOT } from "./harness";

const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the built page from disk on loopback, as a static host would. */
export async function serveFiles() {
  const server = createServer(async (request, response) => {
    const name = basename(request.url) || "index.html";
    const body = await readFile(join(ROOT, "web/server/page", name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://home.test:${server.address().port}/`, stop };
}
