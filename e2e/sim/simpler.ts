import { readFileSync } from 'node:fs';
import { SIMPLER_COMMAND_RULES } from './simpler-commands.ts';

type Rewrite = [file: string, from: string, to: string];

/**
 * The rules under "Why not simpler", as rewrites of the production source. `--simpler NAME` loads
 * one in place of the real rule, to show that the simulator can fail.
 */
export const SIMPLER_RULES: Record<string, Rewrite[]> = {
  ...SIMPLER_COMMAND_RULES,
  // A confirm names the last one that its tablet showed, and wins if that is still the last.
  'one-base-id': [
    [
      'web/view/recorder.ts',
      'seen: [...seen] }',
      'seen: mirror.answer(body.round.id, body.checkId).confirms.slice(-1).map((last) => last.requestId) }',
    ],
    [
      'shared/answers/answer.ts',
      'new Set([...answer.replaced, ...seen])',
      'new Set(seen.includes(answer.standing.at(-1)?.requestId) ? seenOf(answer) : [...answer.replaced, ...seen])',
    ],
  ],
  // All that the tablet had pulled by the time it sent counts as seen.
  'base-at-send-time': [
    [
      'server/app/sync/sync-tablet.ts',
      'await submit(write,',
      'await submit({ ...write, pulled: cursor?.position },',
    ],
    [
      'server/features/rounds/confirms.ts',
      'let applied = applyConfirm(before, admitted);',
      'admitted.seen = [...body.seen, ...before.standing.filter(({ seq }) => seq <= write.pulled).map((each) => each.requestId)]; let applied = applyConfirm(before, admitted);',
    ],
  ],
  'receipts-for-accepted-only': [
    [
      'server/core/sync/submit.ts',
      'const receipt = { requestId,',
      "const receipt = outcome !== 'accepted' ? undefined : { requestId,",
    ],
  ],
  'cursor-is-position': [
    [
      'server/core/sync/pull.ts',
      'formatCursor({ head, position, floor, protocol })',
      `formatCursor({ position, floor, protocol, head: (await db.execute(
        "select seq, hash from log where site_id = '" + siteId + "' and seq = " + position))[0] ?? head })`,
    ],
  ],
  'store-any-response': [['web/store/link.ts', ' && link.cursor === sent.cursor', '']],
  'store-late-receipts': [
    [
      'web/store/responses.ts',
      'if (!before) return undefined;',
      'if (!before) return void (await settle(tx, batch, response, serverTimeMs));',
    ],
    [
      'web/store/responses.ts',
      'if (!stored) return undefined;',
      "if (!stored) return void store.announce({ tag: 'reload' });",
    ],
  ],
  'overlay-until-cursor': [
    [
      'web/store/responses.ts',
      'more ? (reset ? 0 : before.caughtUpSeq) : headSeq',
      "Number(cursor.split('.')[2])",
    ],
  ],
  'rebuild-then-resend': [
    [
      'web/store/responses.ts',
      'if (reset) await startAfresh(',
      "if (reset) await tx.objectStore('replica').clear(); if (false) await startAfresh(",
    ],
    [
      'web/store/responses.ts',
      'if (!stored) return undefined;',
      `if (!stored) return undefined;
      if (reset) await store.write([...REBUILT_STORES], async (tx) => {
        const rows = await tx.objectStore('replica').getAll();
        await startAfresh(tx, sent.siteId);
        await Promise.all(rows.map((row) => tx.objectStore('replica').put(row)));
      });`,
    ],
  ],
};

/** The rewritten source of each file, by its URL. It throws if the code has moved on. */
export function simplerSources(name: string): Record<string, string> {
  const rewrites = SIMPLER_RULES[name];
  if (!rewrites)
    throw new Error(`"${name}" is not one of ${Object.keys(SIMPLER_RULES).join(', ')}`);
  const sources: Record<string, string> = {};
  for (const [file, from, to] of rewrites) {
    const url = new URL(`../../${file}`, import.meta.url);
    const parts = (sources[url.href] ?? readFileSync(url, 'utf8')).split(from);
    if (parts.length !== 2) throw new Error(`${name}: ${file} must hold \`${from}\` exactly once`);
    sources[url.href] = parts.join(to);
  }
  return sources;
}
