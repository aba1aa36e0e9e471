import { expect, test } from 'vitest';
import { withNewIds } from '../../../shared/checklists/edit.ts';
import { draftOf } from '../../../shared/import/testing/drafts.ts';
import { doubtOf, quietChecksIn } from '../checklists/quiet/rows.ts';
import { doubtsIn } from './doubts.ts';

test('a doubtful text is found again under a new id, unless its check shows it already', () => {
  const draft = draftOf([
    'Check|Type|Max|Limits',
    'Flow|reading|1,500|',
    'Head|reading||abc 5 – 9 or 7 m²',
  ]);
  const doubts = doubtsIn(draft.questions, draft);
  const quiets = quietChecksIn(withNewIds(draft, () => crypto.randomUUID()));
  expect(quiets.map((quiet) => doubtOf(quiet, doubts))).toEqual(['1,500', undefined]);
});
