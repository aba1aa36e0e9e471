import { type BlockList, isIP } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Some proxies, such as IIS and Azure's gateway, write `192.0.2.1:5678` or `[2001:db8::1]:5678`. */
function withoutPort(hop: string): string {
  const [, bracketed, ipv4] = /^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/.exec(hop) ?? [];
  return bracketed ?? ipv4 ?? hop;
}

/**
 * Who is calling. Each proxy adds the address that it saw to the end of X-Forwarded-For, and the
 * caller can write the rest, so the list is believed from the end for as long as proxies wrote it.
 */
export function callerAddress(
  peer: string,
  forwardedFor: string | null,
  proxies: BlockList | undefined,
): string {
  const hops = forwardedFor?.split(',').map((hop) => withoutPort(hop.trim())) ?? [];
  let address = peer;
  for (const hop of hops.reverse()) {
    if (!isIP(hop) || !proxies?.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4')) break;
    address = hop;
  }
  return address.replace(/^::ffff:/, '');
}
