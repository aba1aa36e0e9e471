import { expect, test } from 'vitest';
import { freshDatabase } from '../../testing/postgres.ts';
import { connected, urlFor } from '../backup/database.ts';
import { openDatabase } from './open-database.ts';

test.each(['LATIN1', 'SQL_ASCII'])('a database in %s is refused', async (encoding) => {
  const url = await freshDatabase({ empty: true });
  const name = `in_${encoding.toLowerCase()}`;
  await connected(url, (sql) =>
    sql.unsafe(`create database ${name} template template0 encoding '${encoding}' locale 'C'`),
  );
  await expect(openDatabase({ dataDir: '', databaseUrl: urlFor(url, name) })).rejects.toThrow(
    `encoding is ${encoding}, and ShiftCheck needs UTF8`,
  );
});
