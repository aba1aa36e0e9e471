import { once } from 'node:events';
import { createServer, request as forward, type IncomingMessage } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { onTestFinished } from 'vitest';
import { followProxySettings } from '../platform/outgoing-proxy.ts';

/** Puts this process behind an HTTP proxy on loopback until the test ends. It reaches only loopback. */
export async function behindProxy(noProxy = '') {
  const asked: { line: string; authorization?: string }[] = [];
  const note = ({ method, url, headers }: IncomingMessage) =>
    asked.push({ line: `${method} ${url}`, authorization: headers['proxy-authorization'] });
  const server = createServer((request, response) => {
    note(request);
    const { port, pathname, search } = new URL(request.url ?? '');
    const { method, headers } = request;
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method, headers });
    onward.on('response', (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.writeHead(502).end()));
  });
  server.on('connect', (request, socket) => {
    note(request);
    const onward = connect(Number(request.url?.split(':').at(-1)), '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    });
    onward.on('error', () => socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
    socket.on('error', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const direct = getGlobalDispatcher();
  const address = `plant:p%40ss@127.0.0.1:${(server.address() as AddressInfo).port}`;
  await followProxySettings({ HTTP_PROXY: address, https_proxy: address, NO_PROXY: noProxy });
  onTestFinished(async () => {
    await getGlobalDispatcher().destroy();
    setGlobalDispatcher(direct);
    server.close().closeAllConnections();
  });
  return asked;
}
