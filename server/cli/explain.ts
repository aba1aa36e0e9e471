import { Problem } from '../../shared/api/problems.ts';
import { UserError } from '../platform/user-error.ts';

const UNREACHABLE =
  /^(ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|CONNECT(ION)?_\w+)$/;

/**
 * Words for a failure that is not ShiftCheck's own fault. Printed whole, a failed query would show
 * its parameters, and those can be secrets.
 */
export function explain(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof UserError || error instanceof Problem) return error.message;
  if (error.name === 'PostgresError') return `The database refused: ${error.message}`;
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (UNREACHABLE.test(code)) return `Cannot reach the database: ${message || code}`;
  return explain(error.cause);
}
