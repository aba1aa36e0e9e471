import canonicalize from 'canonicalize';

/** RFC 8785: equal data gives equal text, and so an equal hash, on every machine. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? 'null';
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes: ArrayBuffer): string {
  return new Uint8Array(bytes).reduce((hex, byte) => hex + HEX[byte], '');
}

export async function sha256(data: string | ArrayBuffer): Promise<string> {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
  return toHex(await crypto.subtle.digest('SHA-256', bytes));
}

/** A UUID that follows from a text, by 128-bit FNV-1a. It needs no waiting, and keeps no secret. */
export function uuidOf(text: string): string {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (let at = 0; at < text.length; at++)
    hash = BigInt.asUintN(128, (hash ^ BigInt(text.charCodeAt(at))) * ((1n << 88n) + 0x13bn));
  return hash
    .toString(16)
    .padStart(32, '0')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Eight letters and digits that follow from a text. It is quick, and keeps no secret. */
export function shortHash(text: string): string {
  const part = (multiplier: number): string => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(4, '0').slice(-4);
  };
  return part(0x9e3779b1) + part(0x85ebca6b);
}
