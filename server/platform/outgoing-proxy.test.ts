import { expect, test } from 'vitest';
import { followProxySettings, proxyFor } from './outgoing-proxy.ts';

const env = { HTTPS_PROXY: 'secure:3128', https_proxy: '', http_proxy: 'http://plain:3128' };

test.each([
  ['https://hooks.plant.example', '', 'http://secure:3128'],
  ['http://hooks.plant.example', '', 'http://plain:3128'],
  ['https://hooks.plant.example', '*', undefined],
  ['https://hooks.plant.example', 'localhost, Plant.example', undefined],
  ['https://hooks.plant.example', '*.plant.example', undefined],
  ['https://plant.example', '.plant.example', undefined],
  ['https://powerplant.example', 'plant.example,', 'http://secure:3128'],
  ['https://plant.example', 'plant.example:443', undefined],
  ['https://plant.example:8443', 'plant.example:443', 'http://secure:3128'],
  ['http://192.0.2.7:8080', '192.0.2.0/24', undefined],
  ['http://192.0.2.7', '198.51.100.0/24,192.0.2.0/99,192.0.2.0/,::1/128', 'http://plain:3128'],
  ['http://[::1]:8080', '::1', undefined],
])('%s, with NO_PROXY=%s, goes by %s', (url, NO_PROXY, proxy) => {
  expect(proxyFor(new URL(url), { ...env, NO_PROXY })).toBe(proxy);
});

test('a proxy that cannot be used is refused by name, without its password', async () => {
  await expect(followProxySettings({ HTTPS_PROXY: 'socks5://me:secret@proxy' })).rejects.toThrow(
    /^HTTPS_PROXY must be an HTTP proxy's address, such as http:\/\/proxy:3128\.$/,
  );
});
