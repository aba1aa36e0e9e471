import { sql } from 'drizzle-orm';
import { integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { afterAll, expect, test } from 'vitest';
import { freshDatabase } from '../testing/postgres.ts';
import { connect } from './database.ts';
import { manyRows } from './many-rows.ts';

const notes = pgTable('notes', { id: integer().notNull(), plainText: text(), data: jsonb() });
const { db, close } = connect(await freshDatabase({ empty: true }));
afterAll(close);
await db.execute(sql`create table notes (id int primary key, plain_text text, data jsonb)`);

const add = (rows: (typeof notes.$inferSelect)[]) => db.insert(notes).select(manyRows(notes, rows));
const blank = (id: number) => ({ id, plainText: null, data: null });

test("users' text stays text, whatever it would mean to SQL or JSON", async () => {
  const texts = [
    '',
    'null',
    "'); --",
    '\\u0000',
    '\\.',
    '\n\\.\n',
    'a\tb',
    'a\r\nb',
    'C:\\new\\',
    '"\\u0041"',
    '机柜 🔥',
  ];
  const rows = [
    blank(0),
    ...texts.map((each, n) => ({ id: n + 1, plainText: each, data: [each] })),
  ];
  await add(rows);
  expect(await db.select().from(notes).orderBy(notes.id)).toEqual(rows);
});

test('more values go in than PostgreSQL takes parameters', async () => {
  await add(Array.from({ length: 30_000 }, (_, n) => blank(200 + n)));
  expect(await db.$count(notes, sql`id >= 200`)).toBe(30_000);
});
