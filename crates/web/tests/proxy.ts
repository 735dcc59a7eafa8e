// A reverse proxy that keeps all that any proxy could log.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import type { Duplex } from "node:stream";

export type LoggingProxy = {
  address: string;
  /** The line and every header of each request, and the headers of each answer to a socket. */
  log: string[];
  close: () => void;
};

/** Stands on loopback in front of the server at `address`. */
export async function proxyFor(address: string): Promise<LoggingProxy> {
  const { hostname: host, port } = new URL(address);
  const log: string[] = [];
  const sockets: Duplex[] = [];
  const proxy = createServer((asked, answer) => {
    const { method, url: path, headers, rawHeaders } = asked;
    log.push([`${method} ${path}`, ...rawHeaders].join("\n"));
    const passed = request({ host, port, method, path, headers }, (reply) => {
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    asked.pipe(passed.on("error", () => answer.destroy()));
  });
  proxy.on("upgrade", ({ method, url, headers }, client) => {
    const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const head = `${method} ${url} HTTP/1.1\r\n${fields.join("")}\r\n`;
    const server = connect(Number(port), host);
    log.push(head);
    server.write(head);
    server.once("data", (bytes) => log.push(bytes.toString("latin1").split("\r\n\r\n")[0]));
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.push(from);
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const close = (): void => {
    for (const socket of sockets) socket.destroy();
    proxy.close().closeAllConnections();
  };
  return { address: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`, log, close };
}
