import { afterEach, expect, test, vi } from 'vitest';
import { scheduledRoundId, type WindowRef } from '../../../shared/answers/round-ref.ts';
import type { Check, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { checklistVersionKey } from '../../../shared/checklists/version-row.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { enrolledTablet, photo } from '../../store/testing/stub-server.ts';
import { roundRef } from '../../view/rounds.ts';
import { createDrafts } from '../drafts/drafts.ts';
import { draftsOf } from '../drafts/own-drafts.ts';
import { questionAbout } from './reading-entry.ts';
import { openTabletBook } from './tablet-book.ts';
import { startWalk } from './walk.ts';

const newId = (): string => crypto.randomUUID();
const [A, B, checklistId, sectionId] = [newId(), newId(), newId(), newId()];
const IDS = { one: newId(), two: newId(), three: newId(), leak: newId(), lamp: newId() };
type Name = keyof typeof IDS;
const at = (time: string) => Date.parse(`2027-03-01T${time}Z`);

function checklistIn(version: number, unit: string): ChecklistVersion {
  const check = (label: Name, rest: object) => ({ id: IDS[label], label, ...rest }) as Check;
  const checks = [
    check('one', { kind: 'reading', unit }),
    check('two', { kind: 'reading', possible: { min: 0, max: 100 } }),
    check('three', { kind: 'reading' }),
    check('leak', { kind: 'status', whenAbnormal: { note: true, photo: false } }),
    check('lamp', { kind: 'status' }),
  ];
  const sections = [{ id: sectionId, title: 'Pump', checks }];
  return { id: checklistId, version, digest: '', publishedAtMs: 0, title: 'Pump', sections };
}
const [inPsi, inBar] = [checklistIn(1, 'psi'), checklistIn(2, 'bar')];

afterEach(() => vi.useRealTimers());

/** The real recorder and outbox. Opening a round again stands for a reload. */
async function newTablet() {
  vi.useFakeTimers({ toFake: ['Date'], now: at('06:00') });
  const { store, mirror, record } = await enrolledTablet();
  const changes = [inPsi, inBar].map((row): Change => {
    const key = checklistVersionKey(checklistId, row.version);
    return { type: 'checklistVersion', key, seq: 1, row };
  });
  store.announce({ tag: 'delta', changes });
  await mirror.settled();
  const drafts = createDrafts();
  const disk = { full: false };

  function open(
    id: string,
    { by = A, checklist = inPsi, window = undefined as WindowRef | undefined } = {},
  ) {
    const ref = roundRef(id, checklist, window);
    const save = (
      ...[intents, photos]: [Parameters<typeof record>[1], Parameters<typeof record>[2]?]
    ) =>
      disk.full
        ? Promise.resolve({ saved: false, cause: 'disk_full' } as const)
        : record({ operatorId: by }, intents, photos);
    const walk = startWalk(checklist, openTabletBook(mirror, save, ref), draftsOf(drafts, by));
    const place = (name: Name) => walk.places.find(({ check }) => check.label === name) as Place;
    const view = (name: Name) => walk.book.view(IDS[name]);
    return {
      ...walk,
      place,
      view,
      inHand: () => walk.hand.get()?.place.check.label,
      draft: (name: Name) => walk.drafts.get(IDS[name]),
      tap: (name: Name, value: Value) => walk.answer(place(name), { value, shown: view(name) }),
      finish: () => save([{ kind: 'sign', body: { round: ref, finishes: true } }]),

      /** As a scanner does: every key before the disk has taken any. */
      async type(keys: string) {
        for (const key of keys)
          key === '\n' ? walk.entry.enter() : walk.entry.edit((typed) => typed + key);
        while (walk.entry.typedAhead.get()) await new Promise((wake) => setTimeout(wake));
      },

      question() {
        const reading = walk.hand.get()?.reading;
        const { typed = '', questioned } = (reading && walk.drafts.get(reading.check.id)) ?? {};
        return reading && questioned && questionAbout(typed, reading);
      },
    };
  }
  return { open, disk, drafts };
}

test('digits and their open question stay with their check and their operator, unconfirmed', async () => {
  const { open } = await newTablet();
  const id = newId();
  const walk = open(id);
  await walk.type('66');
  walk.take(walk.place('two'));
  await walk.type('200\n');
  walk.take(walk.place('lamp'));

  const colleague = open(id, { by: B });
  expect(colleague.inHand()).toBe('lamp');
  colleague.take(colleague.place('one'));
  await colleague.type('\n');
  expect(colleague.draft('one')).toBeUndefined();
  expect(colleague.drafts.leftBy(IDS.one)).toEqual([A]);
  expect([walk.view('one').state, walk.view('two').state]).toEqual([undefined, undefined]);

  const reloaded = open(id);
  expect(reloaded.hand.get()?.resumed).toBe('66');
  await reloaded.type('\n');
  expect(reloaded.view('one').value).toEqual({ reading: 66 });
  expect(reloaded.draft('one')).toBeUndefined();
  expect(reloaded.question()).toMatchObject({ about: 'impossible', reading: '200' });
});

test('a burst of readings fills one check each, in any digits, with their decimals', async () => {
  const walk = (await newTablet()).open(newId());
  await walk.type('54.0\n\n٤٢\n४३\n');
  const given = (['one', 'two', 'three'] as const).map((name) => walk.view(name).confirms[0]);
  expect(given).toMatchObject([
    { value: { reading: 54 }, decimals: 1 },
    { value: { reading: 42 } },
    { value: { reading: 43 } },
  ]);
  await walk.writer.annotate(walk.place('one').check, walk.view('one'), () => ({ note: 'Fogged' }));
  expect(walk.view('one').confirms).toMatchObject([{ decimals: 1, note: 'Fogged' }]);
});

test('a burst stops at a question or a full disk, and the rest waits unconfirmed', async () => {
  const { open, disk } = await newTablet();
  const questioned = open(newId());
  await questioned.type('41\n420\n43\n');
  expect(questioned.question()).toMatchObject({ reading: '420' });
  expect(questioned.draft('three')).toEqual({ typed: '43' });
  expect(questioned.view('three').value).toBeNull();

  disk.full = true;
  const refused = open(newId());
  await refused.type('41\n42\n');
  expect(refused.inHand()).toBe('one');
  expect([refused.draft('one'), refused.draft('two')]).toEqual([{ typed: '41' }, { typed: '42' }]);
});

test('settling a comma leads on to the next doubt', async () => {
  const walk = (await newTablet()).open(newId());
  walk.take(walk.place('two'));
  await walk.type('2,500\n');
  expect(walk.question()).toEqual({ about: 'comma', reading: '2500', other: '2.500' });
  walk.entry.edit(() => '2500');
  await walk.type('\n');
  expect(walk.question()).toMatchObject({ about: 'impossible' });
  expect(walk.view('two').value).toBeNull();
});

test('a reload comes back to the request for a note, or to the end of the round', async () => {
  const { open } = await newTablet();
  const id = newId();
  await open(id).tap('leak', { status: 'fail' });
  expect(open(id).hand.get()).toMatchObject({
    step: 'evidence',
    place: { check: { id: IDS.leak } },
  });
  await open(id).tap('lamp', { status: 'ok' });
  expect(open(id).inHand()).toBeUndefined();
});

test('a correction moves nothing', async () => {
  const walk = (await newTablet()).open(newId());
  await walk.tap('lamp', { status: 'ok' });
  walk.goTo(walk.place('one'));
  await walk.type('1\n');
  const held = walk.hand.get();
  await walk.tap('lamp', { status: 'fail' });
  expect(walk.hand.get()).toBe(held);

  walk.take(walk.place('one'));
  await walk.type('2\n');
  expect(walk.hand.get()).toMatchObject({ scrollTo: false, reading: { saved: '2' } });
});

test('a draft that was saved just before the app ended is not offered again', async () => {
  const { open } = await newTablet();
  const id = newId();
  const walk = open(id);
  await walk.type('5\n');
  walk.drafts.amend(IDS.one, { typed: '5', note: 'Never saved' });
  expect(open(id).draft('one')).toEqual({ note: 'Never saved' });
});

test('a photo that the disk refuses, and a change that waits for its reason, are kept', async () => {
  const { open, disk, drafts } = await newTablet();
  const id = newId();
  const walk = open(id);
  const taken = await photo(1);
  const { check } = walk.place('leak');
  const addPhoto = () =>
    walk.writer.annotate(check, walk.view('leak'), () => ({ photos: [taken.sha256] }), taken);
  disk.full = true;
  expect(await addPhoto()).toBe(false);
  expect(walk.draft('leak')).toEqual({ photos: [taken.sha256] });
  expect(await drafts.photo(taken.sha256)).toBe(taken);
  disk.full = false;
  await addPhoto();
  expect(walk.draft('leak')).toBeUndefined();

  await walk.finish();
  const tapped = walk.tap('lamp', { status: 'fail' });
  await expect.poll(walk.writer.reasonWanted.get).toBeDefined();
  expect(open(id).draft('lamp')).toEqual({ tapped: { status: 'fail' } });
  walk.writer.reasonWanted.get()?.settle('Seen on the way out');
  expect(await tapped).toBe(true);
  expect(walk.draft('lamp')).toBeUndefined();
});

test("unticking a section's answers keeps their notes", async () => {
  const walk = (await newTablet()).open(newId());
  const { check } = walk.place('lamp');
  await walk.tap('lamp', { unavailable: 'not_running' });
  await walk.writer.annotate(check, walk.view('lamp'), () => ({ note: 'Isolated' }));
  await walk.writer.untick([check]);
  expect(walk.view('lamp').confirms).toMatchObject([{ value: null, note: 'Isolated' }]);
});

test('Previous is the reading taken last, whatever the window of its round', async () => {
  const { open } = await newTablet();
  const inWindow = (time: string) => {
    const window = { scheduleId: newId(), opensAtMs: at(time) };
    return open(scheduledRoundId(window), { window });
  };
  const earlier = (walk: ReturnType<typeof open>) =>
    walk.book
      .earlier(walk.place('one').check)
      .map(({ reading, takenAtMs }) => [reading, takenAtMs]);

  vi.setSystemTime(at('10:40'));
  const extra = open(newId());
  await extra.type('70\n');
  await extra.finish();
  vi.setSystemTime(at('10:50'));
  const late = inWindow('08:00');
  expect(earlier(late)).toEqual([[70, at('10:40')]]);
  await late.type('71\n');

  vi.setSystemTime(at('12:00'));
  expect(earlier(inWindow('12:00'))).toEqual([
    [70, at('10:40')],
    [71, at('10:50')],
  ]);
  expect(earlier(extra)).toEqual([]);
});

test('a reading in another unit is not compared, and a note does not relabel it', async () => {
  const { open } = await newTablet();
  const id = newId();
  await open(id).type('95\n');

  const next = open(newId(), { checklist: inBar });
  expect(next.hand.get()?.reading?.earlier).toEqual([]);
  await next.type('6.8\n');
  expect(next.view('one').value).toEqual({ reading: 6.8 });

  const shared = open(id, { checklist: inBar });
  const { check } = shared.place('one');
  await shared.writer.annotate(check, shared.view('one'), () => ({ note: 'Steady' }));
  expect(shared.view('one').confirms).toMatchObject([{ note: 'Steady', checklistVersion: 1 }]);
  expect(shared.book.asAnswered(check, shared.view('one'))).toMatchObject({ unit: 'psi' });
});
