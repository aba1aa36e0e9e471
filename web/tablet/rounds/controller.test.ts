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
import { createController } from './controller.ts';
import { questionAbout } from './reading-entry.ts';
import { openTabletAnswers } from './tablet-answers.ts';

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
    check('three', { kind: 'reading', critical: { max: 9000 } }),
    check('leak', { kind: 'status', whenAbnormal: { note: true, photo: false } }),
    check('lamp', { kind: 'status', severity: 'critical' }),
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
    const controller = createController(
      checklist,
      openTabletAnswers(mirror, save, ref),
      draftsOf(drafts, by),
    );
    const place = (name: Name) =>
      controller.places.find(({ check }) => check.label === name) as Place;
    const view = (name: Name) => controller.answers.view(IDS[name]);
    return {
      ...controller,
      place,
      view,
      inHand: () => controller.hand.get()?.place.check.label,
      draft: (name: Name) => controller.drafts.get(IDS[name]),
      tap: (name: Name, value: Value) =>
        controller.answer(place(name), { value, shown: view(name) }),
      finish: () => save([{ kind: 'sign', body: { round: ref, finishes: true } }]),

      /** As a scanner does: every key before the disk has taken any. */
      async type(keys: string) {
        for (const key of keys)
          key === '\n' ? controller.entry.enter() : controller.entry.edit((typed) => typed + key);
        while (controller.entry.typedAhead.get()) await new Promise((wake) => setTimeout(wake));
      },

      question() {
        const reading = controller.hand.get()?.reading;
        const { typed = '', questioned } =
          (reading && controller.drafts.get(reading.check.id)) ?? {};
        return reading && questioned && questionAbout(typed, reading);
      },
    };
  }
  return { open, disk, drafts };
}

test('digits and their open question stay with their check and their operator, unconfirmed', async () => {
  const { open } = await newTablet();
  const id = newId();
  const controller = open(id);
  await controller.type('66');
  controller.take(controller.place('two'));
  await controller.type('200\n');
  controller.take(controller.place('lamp'));

  const colleague = open(id, { by: B });
  expect(colleague.inHand()).toBe('lamp');
  colleague.take(colleague.place('one'));
  await colleague.type('\n');
  expect(colleague.draft('one')).toBeUndefined();
  expect(colleague.drafts.leftBy(IDS.one)).toEqual([A]);
  expect([controller.view('one').state, controller.view('two').state]).toEqual([
    undefined,
    undefined,
  ]);

  const reloaded = open(id);
  expect(reloaded.hand.get()?.resumed).toBe('66');
  await reloaded.type('\n');
  expect(reloaded.view('one').value).toEqual({ reading: 66 });
  expect(reloaded.draft('one')).toBeUndefined();
  expect(reloaded.question()).toMatchObject({ about: 'impossible', reading: '200' });
});

test('a burst of readings fills one check each, in any digits, with their decimals', async () => {
  const controller = (await newTablet()).open(newId());
  await controller.type('54.0\n\n٤٢\n४३\n');
  const given = (['one', 'two', 'three'] as const).map((name) => controller.view(name).confirms[0]);
  expect(given).toMatchObject([
    { value: { reading: 54 }, decimals: 1 },
    { value: { reading: 42 } },
    { value: { reading: 43 } },
  ]);
  await controller.writer.annotate(controller.place('one').check, controller.view('one'), () => ({
    note: 'Fogged',
  }));
  expect(controller.view('one').confirms).toMatchObject([{ decimals: 1, note: 'Fogged' }]);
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
  const controller = (await newTablet()).open(newId());
  controller.take(controller.place('two'));
  await controller.type('2,500\n');
  expect(controller.question()).toEqual({ about: 'comma', reading: '2500', other: '2.500' });
  controller.entry.edit(() => '2500');
  await controller.type('\n');
  expect(controller.question()).toMatchObject({ about: 'impossible' });
  expect(controller.view('two').value).toBeNull();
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
  const controller = (await newTablet()).open(newId());
  await controller.tap('lamp', { status: 'ok' });
  controller.goTo(controller.place('one'));
  await controller.type('1\n');
  const held = controller.hand.get();
  await controller.tap('lamp', { status: 'fail' });
  expect(controller.hand.get()).toBe(held);

  controller.take(controller.place('one'));
  await controller.type('2\n');
  expect(controller.hand.get()).toMatchObject({ scrollTo: false, reading: { saved: '2' } });
});

test('a draft that was saved just before the app ended is not offered again', async () => {
  const { open } = await newTablet();
  const id = newId();
  const controller = open(id);
  await controller.type('5\n');
  controller.drafts.amend(IDS.one, { typed: '5', note: 'Never saved' });
  expect(open(id).draft('one')).toEqual({ note: 'Never saved' });
});

test('a photo that the disk refuses, and a change that waits for its reason, are kept', async () => {
  const { open, disk, drafts } = await newTablet();
  const id = newId();
  const controller = open(id);
  const taken = await photo(1);
  const { check } = controller.place('leak');
  const addPhoto = () =>
    controller.writer.annotate(
      check,
      controller.view('leak'),
      () => ({ photos: [taken.sha256] }),
      taken,
    );
  disk.full = true;
  expect(await addPhoto()).toBe(false);
  expect(controller.draft('leak')).toEqual({ photos: [taken.sha256] });
  expect(await drafts.photo(taken.sha256)).toBe(taken);
  disk.full = false;
  await addPhoto();
  expect(controller.draft('leak')).toBeUndefined();

  await controller.finish();
  const tapped = controller.tap('lamp', { status: 'fail' });
  await expect.poll(controller.writer.reasonWanted.get).toBeDefined();
  expect(open(id).draft('lamp')).toEqual({ tapped: { status: 'fail' } });
  controller.writer.reasonWanted.get()?.settle('Seen on the way out');
  expect(await tapped).toBe(true);
  expect(controller.draft('lamp')).toBeUndefined();
});

test("unticking a section's answers keeps their notes", async () => {
  const controller = (await newTablet()).open(newId());
  const { check } = controller.place('lamp');
  await controller.tap('lamp', { unavailable: 'not_running' });
  await controller.writer.annotate(check, controller.view('lamp'), () => ({ note: 'Isolated' }));
  await controller.writer.untick([check]);
  expect(controller.view('lamp').confirms).toMatchObject([{ value: null, note: 'Isolated' }]);
});

test('Previous is the reading taken last, whatever the window of its round', async () => {
  const { open } = await newTablet();
  const inWindow = (time: string) => {
    const window = { scheduleId: newId(), opensAtMs: at(time) };
    return open(scheduledRoundId(window), { window });
  };
  const earlier = (controller: ReturnType<typeof open>) =>
    controller.answers
      .earlier(controller.place('one').check)
      .map(({ reading, atMs }) => [reading, atMs]);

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
  expect(shared.answers.asAnswered(check, shared.view('one'))).toMatchObject({ unit: 'psi' });
});

test('a critical answer stops the operator: after its doubt, and on a full disk too', async () => {
  const { open, disk } = await newTablet();
  const controller = open(newId());
  const stoppedFor = () => controller.critical.get().map(({ place }) => place.check.label);
  await controller.tap('leak', { status: 'fail' });
  await controller.tap('lamp', { status: 'ok' });
  controller.take(controller.place('three'));
  await controller.type('9001\n');
  expect(controller.question()).toMatchObject({ about: 'critical' });
  expect(stoppedFor()).toEqual([]);

  controller.entry.insist();
  await controller.type('');
  expect(stoppedFor()).toEqual(['three']);
  disk.full = true;
  expect(await controller.tap('lamp', { status: 'fail' })).toBe(false);
  expect(stoppedFor()).toEqual(['three', 'lamp']);
});
