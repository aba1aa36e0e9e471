// The replication slot makes PostgreSQL keep the WAL that the copy has yet to get, up to a limit.
import type { Sql } from 'postgres';
import { SEGMENT_BYTES } from './contents.ts';

export const SLOT = 'shiftcheck_copy';

export interface Position {
  /** How far the database has written its WAL to disk. */
  writtenLsn: number;
  /** How far the copy has. Undefined if there is no slot, or its WAL had to be let go. */
  copiedLsn: number | undefined;
  streaming: boolean;
}

export async function readPosition(admin: Sql): Promise<Position> {
  const [row] = await admin`
    select pg_current_wal_flush_lsn() - '0/0' as written, restart_lsn - '0/0' as copied, active
    from (select) one
    left join pg_replication_slots on slot_name = ${SLOT} and wal_status <> 'lost'`;
  return {
    writtenLsn: Number(row?.written),
    copiedLsn: row?.copied ? Number(row.copied) : undefined,
    streaming: row?.active === true,
  };
}

/** Cuts off a receiver that hangs, which would hold the slot and delay a shutdown. */
export async function releaseSlot(admin: Sql): Promise<void> {
  await admin`
    select pg_terminate_backend(active_pid, 2000) from pg_replication_slots
    where slot_name = ${SLOT} and active`;
}

export async function dropSlot(admin: Sql): Promise<void> {
  await releaseSlot(admin);
  await admin`
    select pg_drop_replication_slot(slot_name) from pg_replication_slots where slot_name = ${SLOT}`;
}

export async function renewSlot(admin: Sql): Promise<void> {
  await dropSlot(admin);
  // A slot begins at the last checkpoint, and the copy has no use for WAL from before now.
  await admin`checkpoint`;
  await admin`select pg_create_physical_replication_slot(${SLOT}, true)`;
}

/** For when the database's disk is nearly full. The copy then begins again with a base backup. */
export async function dropSlotIfBehind(admin: Sql): Promise<void> {
  const { writtenLsn, copiedLsn = writtenLsn } = await readPosition(admin);
  if (writtenLsn - copiedLsn < 2 * SEGMENT_BYTES) return;
  await dropSlot(admin);
  await admin`checkpoint`;
}
