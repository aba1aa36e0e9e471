import type { CopyFault } from '../../../shared/storage/status.ts';
import { UserError } from '../../platform/user-error.ts';
import { NoRoom } from '../cluster/disk.ts';

export class Fault extends UserError {
  readonly kind: CopyFault['kind'];

  constructor(kind: CopyFault['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** By their words, since PostgreSQL's programs give no codes. */
const SYSTEM_FAULTS: [RegExp, CopyFault['kind']][] = [
  [/no space left|quota exceeded/i, 'full'],
  [/no such file|stale file/i, 'gone'],
  [/not a directory/i, 'not_folder'],
  [/permission denied(?! for)|operation not permitted|read-only file system/i, 'denied'],
];

export function faultOf(error: unknown): CopyFault {
  const detail = error instanceof Error ? error.message : String(error);
  if (error instanceof Fault) return { kind: error.kind, detail };
  if (error instanceof NoRoom) return { kind: 'full', detail };
  return { kind: SYSTEM_FAULTS.find(([words]) => words.test(detail))?.[1] ?? 'failed', detail };
}
