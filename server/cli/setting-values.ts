import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import { InvalidArgumentError } from 'commander';
import { isLoopback } from '../hosting/tls/address.ts';

const HOST_NAME = /^(?=.{1,253}$)[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*$/;

export function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

/** In the form that a browser will compare with the certificate. */
export function parseHost(typed: string): string {
  const host = /[/\\?#]/.test(typed) ? '' : domainToASCII(typed.trim());
  if (HOST_NAME.test(host) && host !== '0.0.0.0') return host;
  throw new InvalidArgumentError(
    'Give the name or IPv4 address that tablets will use, such as rounds.plant.example, with no https:// and no port.',
  );
}

export function parseIp(typed: string): string {
  if (isIP(typed)) return typed;
  throw new InvalidArgumentError('Give an IP address of this machine, or 0.0.0.0 for all of them.');
}

function parseSecureUrl(typed: string): URL {
  const url = URL.parse(typed);
  const secure =
    url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname));
  if (url && secure) return url;
  throw new InvalidArgumentError('It must start with https://.');
}

export function parseOrigin(typed: string): string {
  const { origin, href } = parseSecureUrl(typed);
  if (href === `${origin}/`) return origin;
  throw new InvalidArgumentError(
    `ShiftCheck cannot be served under a path. Use ${origin}, or a name of its own.`,
  );
}

/** Kept as typed, since a token's issuer must match it to the letter. */
export function parseIssuer(typed: string): string {
  parseSecureUrl(typed);
  return typed.trim();
}

export function parseClaim(typed: string): string {
  if (/^\S+$/.test(typed.trim())) return typed.trim();
  throw new InvalidArgumentError('Name one claim, such as upn or preferred_username.');
}

/** At most the week that a password's session lasts. */
export function parseSessionHours(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= 168) return Number(typed);
  throw new InvalidArgumentError('Give a whole number of hours from 1 to 168.');
}

export function parseProxies(typed: string): BlockList {
  const proxies = new BlockList();
  for (const entry of typed.trim().split(/[\s,]+/)) {
    const [, address = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    const allBits = isIP(address) === 6 ? 128 : 32;
    if (!isIP(address) || Number(bits) > allBits) {
      throw new InvalidArgumentError(
        `"${entry}" is not an IP address, or a range such as 10.0.0.0/24.`,
      );
    }
    proxies.addSubnet(address, Number(bits ?? allBits), allBits === 128 ? 'ipv6' : 'ipv4');
  }
  return proxies;
}
