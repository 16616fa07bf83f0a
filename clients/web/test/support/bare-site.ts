import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A site whose page does nothing but frame the address in its query. */
export async function bareSite() {
  const server = createServer(({ url = "" }, response) => {
    response.setHeader("content-type", "text/html");
    response.end(
      `<iframe width="1000" height="700" src="${decodeURIComponent(url.slice(2))}"></iframe>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    origin: `http://localhost:${port}`,
    close: () => void server.close().closeAllConnections(),
  };
}
