// The log holds a digest of every row of site data, which is every row of `sites` and of a table
// with a `site_id`. These are the only exceptions.

export interface Unlogged {
  table: string;
  /** Without these, the whole table. A dot leads into a JSON column. */
  columns?: string[];
  /** Written for users: `shiftcheck verify --unlogged` prints it. */
  reason: string;
}

/** These have no digest, and `verify` works them out again from the log. */
export const WORKED_OUT: Unlogged[] = [
  { table: 'log', reason: 'Each event hashes the one before it.' },
  {
    table: 'answers',
    reason: 'Their confirms are applied again, which saves a digest for every tap.',
  },
  { table: 'photos', reason: 'The event that stored each one has its hash.' },
  {
    table: 'sites',
    columns: ['head_seq', 'head_hash', 'head_at_ms', 'set_back_seqs'],
    reason: "They are the log's last event, and the places where its times go back.",
  },
  {
    table: 'rounds',
    columns: ['active_at_ms', 'oversight.changedSeq'],
    reason: "They are the time of the round's last request, and the number of its last work.",
  },
];

/** These change with no event, so nothing can vouch for them. None is part of a record. */
export const UNCHECKED: Unlogged[] = [
  {
    table: 'devices',
    columns: [
      ...['last_heard_at_ms', 'last_reset_at_ms', 'unsent', 'protocol'],
      ...['clock_offset_ms', 'clock_jumped_at_ms'],
    ],
    reason: "News of a tablet's last contact, which every sync replaces.",
  },
  {
    table: 'alert_channels',
    columns: [
      ...['cursor', 'urgent_cursor', 'escalates_after_seq', 'waiting', 'set_aside'],
      ...['claimed_until_ms', 'last_sent_at_ms', 'failure'],
    ],
    reason: 'The state of delivery, which changes with every attempt to send.',
  },
  {
    table: 'tasks',
    columns: ['claim_generation', 'claim_token_sha256', 'heard_at_ms'],
    reason: 'The lease on a claim, which heartbeats renew. Who holds the task is checked.',
  },
  {
    table: 'commands',
    columns: ['deliveries', 'last_delivered_at_ms'],
    reason:
      'How often a tablet fetched the command again, and when. That it was delivered, and when first, is checked.',
  },
  { table: 'photo_parts', reason: 'Uploads in progress. Only a whole photo is a record.' },
  {
    table: 'enrol_codes',
    reason:
      'The log would give away a code that is short enough to guess. Its issue and its use are events.',
  },
  {
    table: 'ack_keys',
    reason: 'They only catch a reused idempotency key. The acknowledgement itself is checked.',
  },
  {
    table: 'missed_marks',
    reason: 'How far the search for missed rounds has got. Reports do not read it.',
  },
];

const SIGNING_IN = 'It is for signing in. Each role, and each password link, is an event.';

/** These belong to the server and to no site, so no log has their rows. */
export const SERVER_TABLES: Unlogged[] = [
  { table: 'users', reason: "A member's name and email are checked, as part of their membership." },
  { table: 'accounts', reason: SIGNING_IN },
  { table: 'sessions', reason: SIGNING_IN },
  { table: 'verifications', reason: SIGNING_IN },
  { table: 'password_links', reason: SIGNING_IN },
  { table: 'setup_links', reason: SIGNING_IN },
  { table: 'attempts', reason: 'The counts behind rate limits.' },
  { table: 'secrets', reason: "The server's keys." },
  { table: 'server_clock', reason: 'What the server has seen of its own clock.' },
  { table: 'server_storage', reason: 'The latest news of the disk and the copy.' },
  { table: 'site_list', reason: 'It has a hash of its own, and is compared with the sites.' },
];

const WITHOUT_DIGEST = [...WORKED_OUT, ...UNCHECKED];

export function hasDigests(table: string): boolean {
  return !WITHOUT_DIGEST.some((each) => each.table === table && !each.columns);
}

export function unloggedColumns(table: string): string[] {
  return WITHOUT_DIGEST.flatMap((each) => (each.table === table && each.columns) || []);
}
