import { boolean, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { PinHash } from '../../../shared/operators/pin.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const operators = pgTable(
  'operators',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    name: text().notNull(),
    pin: jsonb().$type<PinHash>().notNull(),
    disabled: boolean().notNull(),
    language: text().$type<Language>(),
    crews: jsonb().$type<string[]>(),
    /** YYYY-MM-DD */
    endDate: text(),
    onlyOn: jsonb().$type<string[]>(),
    unprovedUntilMs: wholeNumber(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
