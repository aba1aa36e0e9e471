import { expect, test } from 'vitest';
import type { Action, Finding, Sighting } from '../../../shared/findings/finding.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import { standingOf, wordOf } from './standing.ts';

const stamp = (seq: number, tablet?: Stamp['tablet']): Stamp => ({
  requestId: `request ${seq}`,
  seq,
  by: { id: 'someone', name: 'Someone' },
  tablet,
  atMs: seq,
  receivedAtMs: seq,
});
const TABLET = { id: 'tablet', name: 'Tablet' };
const sighting = (seq: number, roundId: string) =>
  ({ roundId, stamp: stamp(seq, TABLET) }) as Sighting;
const seen = (seq: number): Action => ({ kind: 'acknowledge', stamp: stamp(seq) });
const comment = (seq: number): Action => ({ kind: 'comment', stamp: stamp(seq, TABLET) });

const opensHere = [sighting(1, 'this')];
const comesAgain = [sighting(1, 'earlier'), sighting(5, 'this')];

test.each<[string, Partial<Finding>, object]>([
  ['a new fault', { sightings: opensHere, attention: 'new' }, { tag: 'sent' }],
  [
    'one that a supervisor has seen, whatever an operator adds',
    { sightings: opensHere, actions: [seen(2), comment(3)] },
    { tag: 'seen', stamp: stamp(2) },
  ],
  [
    "an earlier round's",
    { sightings: [sighting(1, 'earlier')], attention: 'new' },
    { tag: 'known' },
  ],
  ['one that is found again', { sightings: comesAgain, attention: 'new' }, { tag: 'known' }],
  [
    'one seen only before this round',
    { sightings: comesAgain, actions: [seen(2)] },
    { tag: 'known' },
  ],
  [
    'one that is found worse',
    { sightings: comesAgain, actions: [seen(2)], attention: 'worsened' },
    { tag: 'sent' },
  ],
  ['a closed one', { sightings: opensHere, closed: seen(2) }, { tag: 'closed' }],
])('how far word has got of %s', (_, fields, standing) => {
  const finding = { opened: stamp(1, TABLET), actions: [], ...fields } as Finding;
  expect(standingOf(finding, 'this', false)).toEqual(standing);
});

const raised = (requestId: string) => ({ requestId, atMs: 0, sinceMs: 0 });

test.each<[string, Partial<Finding>, object | undefined]>([
  ['an unsent comment', { attention: 'commented', raised: raised('unsent') }, { tag: 'untold' }],
  [
    'news that came after the last supervisor',
    { attention: 'worsened', raised: raised('sent'), actions: [seen(2)] },
    { tag: 'sent' },
  ],
  ['one closed unseen', { attention: 'new', closed: comment(2) }, { tag: 'sent' }],
  ['one that was seen', { seen: stamp(2), actions: [seen(3)] }, { tag: 'seen', stamp: stamp(2) }],
  ['one that was seen under 0.1.0', { actions: [seen(3)] }, { tag: 'seen', stamp: stamp(3) }],
])("what a finding's page says of %s", (_, fields, word) => {
  const stateOf = (id: string) => (id === 'unsent' ? 'on_tablet' : 'confirmed');
  const finding = { actions: [], ...fields } as Finding;
  expect(wordOf(finding, { untold: new Map(), stateOf })).toEqual(word);
});
