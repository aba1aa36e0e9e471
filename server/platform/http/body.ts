import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Problem } from '../../../shared/api/problems.ts';

const MAX_NESTING = 32;

/** Stops at the limit, both as sent and after decompression, without holding more than that. */
export async function readBytes(
  request: Request,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): Problem => new Problem('too_large', `The limit is ${maxBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Problem('malformed', 'The body was cut off.');
  }
  if (size > maxBytes) throw tooLarge();

  const sent = Buffer.concat(chunks);
  if (request.headers.get('content-encoding')?.toLowerCase() !== 'gzip') return sent;
  return promisify(gunzip)(sent, { maxOutputLength: maxBytes }).catch(({ code }) => {
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw new Problem('malformed', 'The body is not valid gzip.');
  });
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, depth - 1));
}

export function parseJson(bytes: Uint8Array): unknown {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new Problem('malformed', 'The body is not JSON in UTF-8.');
  }
  if (nestsDeeperThan(value, MAX_NESTING)) {
    throw new Problem('malformed', `The body is nested more than ${MAX_NESTING} levels deep.`);
  }
  return value;
}
