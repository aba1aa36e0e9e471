import { canonicalJson } from '../../../shared/hash.ts';
import { MAX_REQUEST_BYTES } from '../../../shared/protocol/api.ts';
import { type ParsedRequest, parseRequest } from '../../../shared/protocol/request.ts';
import { uuid } from '../../../shared/text.ts';
import { sha256Sync } from '../../platform/secrets.ts';

/** Stands in for an id that cannot be read. Such a request is known by its hash alone. */
export const NO_ID = '00000000-0000-0000-0000-000000000000';

/** One request as it came, hashed before any schema has stripped a field. */
export interface Arrival {
  sentId: string | null;
  requestId: string;
  text: string;
  sha256: string;
  parsed: ParsedRequest;
}

// An escaped NUL, but not an escaped backslash that is followed by "u0000".
const NUL = /(?<!\\)(?:\\\\)*\\u0000/;

/**
 * True of all that a tablet sends. For such a value, plain JSON is already its canonical form, and
 * is quicker to make: see docs/performance.md.
 */
function isInCanonicalOrder(value: unknown): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(isInCanonicalOrder);
  let previous = '';
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    if (key < previous || !key.isWellFormed() || !isInCanonicalOrder(inner)) return false;
    previous = key;
  }
  return true;
}

function read(sent: unknown): Pick<Arrival, 'text' | 'parsed'> {
  const malformed = (detail: string): ParsedRequest => ({ reason: 'malformed', detail });
  let text: string;
  try {
    text = isInCanonicalOrder(sent) ? JSON.stringify(sent) : canonicalJson(sent);
  } catch {
    const parsed = malformed('It holds half of an emoji, or a number too large for JSON.');
    return { text: JSON.stringify(sent), parsed };
  }
  if (Buffer.byteLength(text) > MAX_REQUEST_BYTES) {
    return { text, parsed: malformed(`It is larger than ${MAX_REQUEST_BYTES} bytes.`) };
  }
  return {
    text,
    parsed:
      text.includes('\\u0000') && NUL.test(text)
        ? malformed('It holds a NUL character.')
        : parseRequest(sent),
  };
}

export function arrive(sent: unknown): Arrival {
  const id = (sent as { requestId?: unknown } | null)?.requestId;
  const { text, parsed } = read(sent);
  return {
    sentId: typeof id === 'string' ? id : null,
    requestId: uuid.safeParse(id).data ?? NO_ID,
    text,
    sha256: sha256Sync(text),
    parsed,
  };
}
