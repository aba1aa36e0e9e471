import { expect, test } from 'vitest';
import { withNewIds } from '../../../shared/checklists/edit.ts';
import { draftOf } from '../../../shared/import/testing/drafts.ts';
import { doubtOf, quietChecksIn, rowsOf, withMend } from '../checklists/quiet/rows.ts';
import { answeredByMends, doubtsIn } from './mended-questions.ts';

test('a mend settles the question about its limit or its good answer, and no other', () => {
  const draft = draftOf([
    'Check|Standard|Options',
    'Flue|180 °C|',
    'Mode||Auto/Hand',
    'Oil|4 bar|',
    'Steam|7 bar|',
  ]);
  const rows = rowsOf(quietChecksIn(withNewIds(draft, () => crypto.randomUUID())), []);
  const entered = [{ max: '200' }, { expected: ['Auto'] }, { min: 'oops' }];
  const mends = entered.flatMap((mend, at) => withMend([], rows.slice(at, at + 1), mend));
  const settlements = answeredByMends(draft.questions, draft, mends);
  expect(draft.questions.map(({ id, params }) => [params.subject, settlements[id]?.name])).toEqual([
    ['Flue', 'leave'],
    ['Mode', 'leave'],
    ['Oil', undefined],
    ['Steam', undefined],
  ]);
});

test('a doubtful text is found again under a new id, unless its check shows it already', () => {
  const draft = draftOf(['Check|Type|Max', 'Flow|reading|1,500', 'Filter (18psi)|reading|']);
  const doubts = doubtsIn(draft.questions, draft);
  const quiets = quietChecksIn(withNewIds(draft, () => crypto.randomUUID()));
  expect(quiets.map((quiet) => doubtOf(quiet, doubts))).toEqual(['1,500', undefined]);
});
