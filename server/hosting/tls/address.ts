import { type BlockList, isIP } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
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
  const hops = forwardedFor?.split(',').map((hop) => hop.trim()) ?? [];
  let address = peer;
  for (const hop of hops.reverse()) {
    if (!isIP(hop) || !proxies?.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4')) break;
    address = hop;
  }
  return address.replace(/^::ffff:/, '');
}
