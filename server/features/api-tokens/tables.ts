import { pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Scope } from '../../../shared/api-tokens/api.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const apiTokens = pgTable(
  'api_tokens',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    name: text().notNull(),
    scope: text().$type<Scope>().notNull(),
    tokenSha256: text().notNull().unique('api_tokens_token'),
    createdAtMs: wholeNumber().notNull(),
    revokedAtMs: wholeNumber(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
