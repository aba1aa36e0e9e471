import { sql } from 'drizzle-orm';
import { integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { afterAll, expect, test } from 'vitest';
import { freshDatabase } from '../testing/postgres.ts';
import { connect } from './database.ts';
import { addRows } from './many-rows.ts';

const notes = pgTable('notes', { id: integer().notNull(), plainText: text(), data: jsonb() });
const { db, close } = connect(await freshDatabase({ empty: true }));
afterAll(close);
await db.execute(sql`create table notes (id int primary key, plain_text text, data jsonb)`);

const add = (rows: (typeof notes.$inferSelect)[]) =>
  db.transaction((tx) => addRows(tx, notes, rows));
const blank = (id: number) => ({ id, plainText: null, data: null });

test("users' text stays text, whatever it would mean to COPY", async () => {
  const texts = [
    '',
    '\\N',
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

test('a row that is refused fails its transaction, and none is added', async () => {
  await expect(add([blank(100), blank(100)])).rejects.toThrow('duplicate key');
  expect(await db.$count(notes, sql`id = 100`)).toBe(0);
});

test('a connection that is lost in mid-copy fails its transaction', async () => {
  await db.execute(sql`
    create function hang_up() returns trigger language plpgsql as
      'begin perform pg_terminate_backend(pg_backend_pid()); return new; end'`);
  await db.execute(sql`
    create trigger hang_up before insert on notes for each row when (new.id = 201)
      execute function hang_up()`);
  await expect(add(Array.from({ length: 50_000 }, (_, n) => blank(200 + n)))).rejects.toThrow();
  expect(await db.$count(notes, sql`id >= 200`)).toBe(0);
});
