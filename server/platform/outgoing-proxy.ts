// Node's `fetch` ignores the proxy variables, and undici's own reader of them knows no address
// ranges and warns at each start. They are read here as curl reads them.
import { BlockList, isIP } from 'node:net';
import { UserError } from './user-error.ts';

type Env = Record<string, string | undefined>;

function setting(env: Env, name: string): string {
  return (env[name.toLowerCase()] || env[name] || '').trim();
}

function proxyIn(env: Env, name: string): string | undefined {
  const given = setting(env, name);
  if (!given) return undefined;
  const address = given.includes('://') ? given : `http://${given}`;
  // The value is not repeated, as it may hold a password.
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UserError(`${name} must be an HTTP proxy's address, such as http://proxy:3128.`);
  return address;
}

function isInRange(host: string, range: string): boolean {
  const [, first = '', bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  const family = isIP(host) === 6 ? 'ipv6' : 'ipv4';
  if (!isIP(host) || isIP(first) !== isIP(host)) return false;
  if (Number(bits) > (family === 'ipv6' ? 128 : 32)) return false;
  const list = new BlockList();
  list.addSubnet(first, Number(bits), family);
  return list.check(host, family);
}

function isExempt({ hostname, port, protocol }: URL, entry: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (entry.includes('/')) return isInRange(host, entry);
  const name = entry.replace(/^\*?\./, '');
  const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return (
    entry === '*' ||
    [host, hostname, withPort].some((each) => each === name || each.endsWith(`.${name}`))
  );
}

export function proxyFor(url: URL, env: Env): string | undefined {
  const exempt = setting(env, 'NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/);
  if (exempt.some((entry) => entry && isExempt(url, entry))) return undefined;
  return proxyIn(env, url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
}

/** It is set for the whole process, because better-auth calls the global `fetch` by itself. */
export async function followProxySettings(env: Env = process.env): Promise<void> {
  if (![proxyIn(env, 'HTTPS_PROXY'), proxyIn(env, 'HTTP_PROXY')].some(Boolean)) return;
  const { Agent, Pool, ProxyAgent, setGlobalDispatcher } = await import('undici');
  const agent = new Agent({
    factory(origin, options) {
      const uri = proxyFor(new URL(origin), env);
      // Most proxies open tunnels to port 443 only, so plain HTTP is forwarded instead.
      return uri ? new ProxyAgent({ uri, proxyTunnel: false }) : new Pool(origin, options);
    },
  });
  setGlobalDispatcher(agent);
}
