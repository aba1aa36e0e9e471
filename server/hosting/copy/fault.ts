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

export function faultOf(error: unknown): CopyFault {
  const detail = error instanceof Error ? error.message : String(error);
  if (error instanceof Fault) return { kind: error.kind, detail };
  if (error instanceof NoRoom || /no space left|quota exceeded/i.test(detail)) {
    return { kind: 'full', detail };
  }
  return { kind: /no such file|stale file/i.test(detail) ? 'gone' : 'failed', detail };
}
