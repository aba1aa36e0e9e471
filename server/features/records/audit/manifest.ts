import * as z from 'zod';
import { canonicalJson } from '../../../../shared/hash.ts';
import { sha256Sync } from '../../../platform/secrets.ts';

export const MANIFEST = 'manifest.json';
export const FORMAT = 'shiftcheck-audit-2';
/** What 0.1.0 wrote. It is the same, but for the signature. */
export const UNSIGNED_FORMAT = 'shiftcheck-audit-1';
/** The log is cut into files, so that checking it never needs all of it in memory. */
export const LOG_FOLDER = 'log/';

const headSchema = z.object({ seq: z.int().min(0), hash: z.string() });

export const manifestSchema = z.object({
  format: z.enum([FORMAT, UNSIGNED_FORMAT]),
  site: z.object({ id: z.string(), name: z.string(), timeZone: z.string() }),
  from: z.string(),
  to: z.string(),
  madeAtMs: z.number(),
  /** The event before the stretch, and the last one in it. */
  after: headSchema,
  through: headSchema,
  /** The log's files are in order. */
  files: z.array(z.object({ name: z.string(), sha256: z.string() })),
  /** Of all the rest, in RFC 8785 form. */
  sha256: z.string(),
});
export type Manifest = z.infer<typeof manifestSchema>;
export type FileHash = Manifest['files'][number];

export function hashManifest(manifest: Omit<Manifest, 'sha256'>): string {
  return sha256Sync(canonicalJson({ ...manifest, sha256: undefined }));
}
