import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { waitFor } from '../../server/platform/wait-for.ts';
import { type Engine, PATIENCE_MS } from './driver.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function command(method: string, url: string, body?: object) {
  const signal = AbortSignal.timeout(2 * PATIENCE_MS);
  const response = await fetch(url, { method, body: JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
  return value;
}

function unlessUndrawn(error: Error): undefined {
  if (!error.message.startsWith('element not interactable')) throw error;
}

/** Safari's engine, as GTK builds it. It has no headless mode, so it gets a display of its own. */
export const webkit: Engine = {
  name: 'WebKitGTK',
  needs: { WebKitWebDriver: 'webkit2gtk-driver', Xvfb: 'xvfb' },
  async launch() {
    const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1400x24'];
    const display = spawn('Xvfb', screen, { stdio: ['ignore', 'pipe', 'ignore'] });
    const [displayNumber] = await once(display.stdout, 'data');
    const port = await freePort();
    const server = spawn('WebKitWebDriver', [`--port=${port}`], {
      env: { ...process.env, DISPLAY: `:${Number(displayNumber)}` },
      stdio: 'ignore',
    });
    const stop = () => [server, display].map((child) => child.kill());

    try {
      const url = `http://127.0.0.1:${port}`;
      await waitFor(() => command('GET', `${url}/status`).catch(() => undefined), PATIENCE_MS);
      const { sessionId, capabilities } = await command('POST', `${url}/session`, {
        capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE_MS } } },
      });
      const session = `${url}/session/${sessionId}`;
      const post = (path: string, body = {}) => command('POST', `${session}/${path}`, body);
      return {
        version: capabilities.browserVersion,
        goto: (url) => post('url', { url }),
        reload: () => post('refresh'),
        async click(xpath) {
          const [id] = Object.values(await post('element', { using: 'xpath', value: xpath }));
          // The implicit wait ends once the element exists, which can be before it is drawn.
          const click = () => post(`element/${id}/click`);
          if ((await waitFor(() => click().catch(unlessUndrawn), PATIENCE_MS)) === undefined)
            throw new Error(`${xpath} never became clickable.`);
        },
        evaluate: (expression) =>
          post('execute/sync', { script: `return ${expression}`, args: [] }),
        close: () => command('DELETE', session).finally(stop),
      };
    } catch (error) {
      stop();
      throw error;
    }
  },
};
