import { boolean, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const devices = pgTable(
  'devices',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    name: text().notNull(),
    tokenSha256: text().notNull().unique('devices_token'),
    enrolledAtMs: wholeNumber().notNull(),
    revokedAtMs: wholeNumber(),
    /** Set until an admin lets it back in, after a restore that lost its enrolment. */
    returnedAtMs: wholeNumber(),
    parked: boolean().notNull().default(false),
    // The rest is news of the last contact. It is no record, so it is written without the log.
    lastHeardAtMs: wholeNumber(),
    lastResetAtMs: wholeNumber(),
    unsent: integer().notNull().default(0),
    clockOffsetMs: wholeNumber().notNull().default(0),
    clockJumpedAtMs: wholeNumber(),
    /** 0.1.0 names no protocol, and speaks the first. */
    protocol: integer().notNull().default(1),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);

export const enrolCodes = pgTable(
  'enrol_codes',
  {
    siteId: siteId(),
    codeSha256: text().notNull().unique('enrol_codes_code'),
    expiresAtMs: wholeNumber().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.codeSha256] })],
);
