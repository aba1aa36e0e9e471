import { expect, test } from 'vitest';
import type { Finding } from '../../../shared/findings/finding.ts';
import { unseenOwners } from './intents.ts';

const ownedBy = (...owners: (string | undefined)[]) =>
  owners.map((assignee) => ({ assignee }) as Finding);

test('only an owner who came after the dialog opened, and would be replaced, is asked about', () => {
  const [shown, now] = [ownedBy(undefined, 'Li', 'Li'), ownedBy('Sam', 'Li', undefined)];
  expect(['Ana', null, 'Sam', undefined].map((name) => unseenOwners(shown, now, name))).toEqual([
    ['Sam'],
    ['Sam'],
    [],
    [],
  ]);
});
