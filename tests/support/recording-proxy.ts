import { createServer, request as forward } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * All of a browser context's traffic goes through this, that of its workers and service worker too. It notes
 * every origin, and passes on requests to the test's own servers only.
 */
export async function recordingProxy(ownOrigins) {
  const origins = new Set();
  const server = createServer((request, response) => {
    const { origin } = new URL(request.url);
    origins.add(origin);
    if (!ownOrigins.includes(origin)) return response.destroy();
    const onward = forward(request.url, { method: request.method, headers: request.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  // HTTPS and WebSockets ask for a tunnel.
  server.on('connect', (request, socket) => {
    origins.add(request.url);
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  // Chromium would otherwise send loopback requests round it.
  return { origins, proxy: { server: `http://127.0.0.1:${server.address().port}`, bypass: '<-loopback>' } };
}
