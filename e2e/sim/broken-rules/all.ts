import { join } from 'node:path';
import type { BrokenRule } from '../seams.ts';
import { SERVER_RULES } from './server.ts';
import { TABLET_RULES } from './tablet.ts';

/** The simpler rules that docs/protocol.md and docs/commands.md argue against. */
export const BROKEN_RULES: Record<string, BrokenRule> = { ...SERVER_RULES, ...TABLET_RULES };

/** Where the trace that catches a rule is kept. */
export function traceFileOf(name: string): string {
  return join(import.meta.dirname, 'traces', `${name}.jsonl`);
}
