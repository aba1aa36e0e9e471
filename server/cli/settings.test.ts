import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { callerAddress } from '../hosting/tls/address.ts';
import { databaseSettings, dataOption } from './options.ts';
import { serveSettings, withServerOptions } from './settings.ts';

afterEach(() => vi.unstubAllEnvs());

function settings(flags: string, env = {}) {
  for (const [name, value] of Object.entries({ DATABASE_URL: '', ...env })) vi.stubEnv(name, value);
  const options = withServerOptions(new Command().addOption(dataOption()))
    .exitOverride()
    .configureOutput({ writeErr: () => {} })
    .parse(flags.split(' ').filter(Boolean), { from: 'user' })
    .opts();
  return serveSettings(options, databaseSettings(options));
}

test('only --host or --listen opens the server to the network, and neither opens its metrics', () => {
  expect(settings('')).toMatchObject({ listen: '127.0.0.1', https: undefined, metrics: undefined });
  expect(settings('--public-url https://rounds.plant.example').listen).toBe('127.0.0.1');
  expect(settings('--host localhost').listen).toBe('127.0.0.1');
  expect(settings('--host Rounds.Plant.example --metrics-port 9420')).toMatchObject({
    listen: undefined,
    https: { host: 'rounds.plant.example' },
    metrics: { port: 9420, listen: '127.0.0.1' },
  });
});

test('the environment gives what no flag does', () => {
  const env = {
    SHIFTCHECK_PORT: '1',
    SHIFTCHECK_PUBLIC_URL: 'https://Rounds.plant.example:443/',
    SHIFTCHECK_OIDC_ISSUER: 'https://id.plant.example',
    SHIFTCHECK_OIDC_CLIENT_SECRET: 'secret',
    SHIFTCHECK_OIDC_EMAIL_CLAIM: 'upn',
  };
  expect(settings('--port 2 --oidc-client-id rounds', env)).toMatchObject({
    port: 2,
    publicOrigin: 'https://rounds.plant.example',
    oidc: {
      issuer: 'https://id.plant.example',
      clientId: 'rounds',
      clientSecret: 'secret',
      emailClaim: 'upn',
      sessionHours: 12,
    },
  });
});

test.each([
  ['--port 70000', 'from 0 to 65535'],
  ['--host https://rounds.plant.example', 'no https:// and no port'],
  ['--host rounds:8420', 'no https:// and no port'],
  ['--host 0.0.0.0', 'that tablets will use'],
  ['--host 192.0.2.300', 'that tablets will use'],
  ['--listen rounds', 'Give an IP address'],
  ['--cert cert.pem', '--cert also needs --key and --host.'],
  ['--public-url http://rounds.plant.example', 'must start with https://'],
  ['--public-url https://plant.example/rounds', 'under a path'],
  ['--trusted-proxy 192.0.2.0/33', 'is not an IP address'],
  [
    '--oidc-issuer https://id.plant.example',
    'needs --oidc-client-id and SHIFTCHECK_OIDC_CLIENT_SECRET',
  ],
  ['--oidc-session-hours 0', 'from 1 to 168'],
  ['--oidc-session-hours 8h', 'from 1 to 168'],
  ['--log-level loud', 'Allowed choices'],
])('%s is refused', (flags, message) => {
  expect(() => settings(flags)).toThrow(message);
});

test('a wrong DATABASE_URL is refused without showing its password', () => {
  expect(() => settings('', { DATABASE_URL: 'mysql://me:hunter2@db/x' })).toThrow(
    /^DATABASE_URL(?!.*hunter2)/,
  );
});

test.each([
  ['192.0.2.1', '198.51.100.1', '192.0.2.1'],
  ['::ffff:10.0.0.1', '198.51.100.1, 192.0.2.1', '192.0.2.1'],
  ['::1', '192.0.2.1, 10.0.0.2', '192.0.2.1'],
  ['10.0.0.1', '192.0.2.1, unknown', '10.0.0.1'],
  ['10.0.0.1', '192.0.2.1:51234, 10.0.0.2:443', '192.0.2.1'],
  ['10.0.0.1', '[2001:db8::1]:51234', '2001:db8::1'],
  ['10.0.0.1', '[2001:db8::1]', '2001:db8::1'],
  ['10.0.0.1', '2001:db8::1:80', '2001:db8::1:80'],
  ['10.0.0.1', '192.0.2:80', '10.0.0.1'],
  ['10.0.0.1', null, '10.0.0.1'],
])('a call from %s, forwarded for %s, counts against %s', (peer, forwardedFor, address) => {
  const { trustedProxies } = settings('--trusted-proxy 10.0.0.0/24,::1');
  expect(callerAddress(peer, forwardedFor, trustedProxies)).toBe(address);
});
