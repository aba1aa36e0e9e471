import type { Words } from '../../words/words.ts';

/** Why a formula has no result. */
export interface Lack {
  why:
    | 'unanswered'
    | 'not_running'
    | 'cannot_read'
    | 'conflict'
    | 'out_of_service'
    | 'does_not_apply'
    | 'other_unit'
    | 'division_by_zero'
    | 'too_large'
    // Publishing refuses these two.
    | 'loop'
    | 'broken';
  /** The check that it comes from, if it comes from one. */
  name?: string;
}

/** The inputs are all there, and still give no number. */
export function isFaulty(lack: Lack | undefined): boolean {
  return lack !== undefined && (lack.name === undefined || lack.why === 'other_unit');
}

/** "Needs Return", or "Return: not running". */
export function lackText({ why, name = '' }: Lack, t: Words): string {
  return t(`lack.${why}`, { name });
}
