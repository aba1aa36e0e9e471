import { sql } from 'drizzle-orm';
import { afterAll, expect, test } from 'vitest';
import { searchFor, searchText } from '../../shared/searchable.ts';
import { freshDatabase } from '../testing/postgres.ts';
import { connect } from './database.ts';
import { matchesSearch } from './plain-text.ts';

const { db, close } = connect(await freshDatabase());
afterAll(close);

const TEXTS = [
  'PRESIÓN del vapor',
  'Feed pump 2',
  'EF-01',
  '1号锅炉蒸汽压力',
  'ŁÓDŹ КОТЁЛ',
  '50% (open',
];

test.each(['presion', 'pump feed', 'ef1', 'ＥＦ－0', '锅炉 压力', 'łodz котел', '%', '(op'])(
  'the database finds %j where a tablet does',
  async (typed) => {
    const found = [];
    for (const text of TEXTS) {
      const rows = await db.execute(sql`select 1 where ${matchesSearch(sql`${text}`, typed)}`);
      if (rows.length > 0) found.push(text);
    }
    expect(found).toHaveLength(1);
    expect(found).toEqual(TEXTS.filter((text) => searchFor(typed)(searchText([text]))));
  },
);
