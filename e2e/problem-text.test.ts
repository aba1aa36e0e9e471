import { expect, test } from 'vitest';
import * as z from 'zod';
import { ROUTES } from '../server/app/routes.ts';
import { wordsIn } from '../server/core/words.ts';
import { testServer } from '../server/testing/server.ts';
import { startSso } from '../shared/access/api.ts';
import { CAUSES, type Cause, invalidInput, refusal } from '../shared/api/causes.ts';
import { PROBLEMS, Problem, type ProblemCode } from '../shared/api/problems.ts';
import { addMember } from '../shared/members/api.ts';
import { startOutage } from '../shared/outages/api.ts';
import { KINDS } from '../shared/protocol/kinds.ts';
import { planSchema } from '../shared/schedules/schedule.ts';
import { LANGUAGES } from '../shared/words/languages.ts';
import { fieldLabel } from '../web/console/shell/field-label.ts';
import { AfterLostReply, problemText } from '../web/console/shell/problem-text.ts';

const { console: admin } = await (await testServer()).plant();
const en = wordsIn('en');

function expectWordsFor(problems: Problem[]) {
  const texts = LANGUAGES.flatMap((language) =>
    problems.map((each) => problemText(wordsIn(language), each)),
  );
  expect(texts.filter((text) => /problem\.|cause\.|undefined|NaN|[{}]/.test(text))).toEqual([]);
  expect(new Set(texts).size).toBe(texts.length);
}

test('every problem code has its own words in every language', () => {
  expectWordsFor(Object.keys(PROBLEMS).map((code) => new Problem(code as ProblemCode, '')));
});

test('so has every cause', () => {
  expectWordsFor(Object.keys(CAUSES).map((cause) => refusal({ cause: cause as Cause, limit: 5 })));
});

/** Every text and number in a schema, with its path. */
function leavesOf(schema: z.core.$ZodType, path: string[] = []): [string, z.ZodType][] {
  if (schema instanceof z.ZodObject)
    return Object.entries(schema.shape).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((each) => leavesOf(each, path));
  if (schema instanceof z.ZodArray) return leavesOf(schema.element, path);
  if (schema instanceof z.ZodPipe) return leavesOf(schema.in, path);
  const { def } = schema._zod;
  if ('innerType' in def) return leavesOf(def.innerType as z.ZodType, path);
  return ['string', 'number'].includes(def.type) ? [[path.join('.'), schema as z.ZodType]] : [];
}

/** What the console fills in by itself, and checklists, whose editor words its own faults. */
const NOT_TYPED = [
  /(^|\.)(ids?|keys?|token|digest|seq)$|(Ids?|Keys?|Token|Seq|Photo)$/,
  /^(basedOn|revision|version|before|limit|offset|cursor|subject|siteId|(from|to|sentAt)Ms)$/,
  /^(seen|skips|files|decimals|previousReading|turn|movedTo|undoes|ifTaken|remove|signature|photos|value\.photo)$/,
  /^(round|finding|use|taken|revises|candidates|sheet|handover|tablet|rows|heardOf)\./,
  /^(content|versions)\./,
  // Only a CMMS sends these.
  /^(doneAt|number|url)$/,
];

const schemas = [
  ...ROUTES.filter(({ endpoint }) => endpoint.access !== 'tablet' && endpoint !== startSso).flatMap(
    ({ endpoint }) => [endpoint.query, endpoint.body],
  ),
  ...Object.values(KINDS).map(({ body }) => body),
];
const typed = schemas
  .flatMap((schema) => (typeof schema === 'object' ? leavesOf(schema) : []))
  .filter(([path]) => !NOT_TYPED.some((pattern) => pattern.test(path)));

test.each(LANGUAGES)('every field that a person types has a name in %s', (language) => {
  expect(typed.length).toBeGreaterThan(100);
  const unnamed = typed
    .map(([path]) => path)
    .filter((path) => !fieldLabel(wordsIn(language), path));
  expect([...new Set(unnamed)]).toEqual([]);
});

test('whatever such a field refuses, the cause is known', () => {
  const bad = [
    '',
    '  ',
    'a@b',
    'a,b c',
    'ftp://x',
    '\0',
    '1999-01-01',
    'x'.repeat(20_000),
    -1,
    0,
    0.5,
    1e300,
    null,
  ];
  const vague = typed.flatMap(([path, schema]) =>
    bad.flatMap((value) => {
      const { error } = schema.safeParse(value);
      return error && invalidInput(error).fault?.cause === 'wrong_form'
        ? `${path}: ${error.issues[0]?.message}`
        : [];
    }),
  );
  expect([...new Set(vague)]).toEqual([]);
});

test('a refusal comes through the API with its field and its cause', async () => {
  const refused = (sending: Promise<unknown>) => sending.catch((error) => problemText(en, error));
  const add = (email: string) =>
    refused(admin.call(addMember, { body: { name: 'Bob', email, role: 'viewer' } }));
  expect(await add('bob@plant')).toBe('Email: type a whole address, such as name@example.com.');
  await add('bob@plant.example');
  expect(await add('Bob@plant.example')).toBe(
    'Email: someone with this address already has a role here.',
  );
  const body = { equipmentId: crypto.randomUUID(), reason: 'x'.repeat(501), untilMs: 0 };
  expect(await refused(admin.call(startOutage, { body }))).toBe(
    'Reason: use at most 500 characters.',
  );
});

test('a field in a list is numbered', () => {
  const shifts = [
    { name: 'Day', from: '08:00', to: '20:00' },
    { name: '  ', from: '20:00', to: '08:00' },
  ];
  const { error } = planSchema.safeParse({
    name: 'A',
    repeat: { kind: 'shifts', shifts },
    graceMinutes: 0,
  });
  expect(error && problemText(en, invalidInput(error))).toBe(
    'Name of shift (2): fill this in. Spaces alone do not count.',
  );
});

test("a clash after a lost reply is not called someone else's change", () => {
  const error = new AfterLostReply('', { cause: new Problem('stale') });
  expect(problemText(en, error)).toBe(en('error.replyLost'));
});
