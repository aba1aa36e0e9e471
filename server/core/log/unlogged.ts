// The log holds a digest of every row of site data, which is every row of `sites` and of a table
// with a `site_id`. These are the only exceptions. Other tables, such as accounts and sessions,
// belong to the server and to no site, so no log covers them.

export const UNLOGGED_TABLES: string[] = [
  // Its hash chain covers it.
  'log',
  // `verify` works each one out again from its confirms, which saves a digest for every tap.
  'answers',
  // They are large, and `photo.stored` has the hash of each.
  'photos',
  // Uploads in progress. Only a whole photo is a record.
  'photo_parts',
  // Its key is the hash of a code that is short enough to guess. Issue and use are events.
  'enrol_codes',
  // They only catch a reused idempotency key, and a repeated acknowledgement adds one with no event.
  'ack_keys',
  // How far a search has got. It moves every minute, and what it finds is logged.
  'missed_marks',
];

/** By table. A dot leads into a JSON column. */
export const UNLOGGED_COLUMNS: Record<string, string[]> = {
  sites: [
    // They move with every event, and `verify` compares the head with the chain.
    ...['head_seq', 'head_hash', 'head_at_ms'],
    // It only speeds up a search by time, and follows from the events' times.
    'set_back_seqs',
  ],
  // News of the last contact, which every sync brings.
  devices: [
    ...['last_heard_at_ms', 'last_reset_at_ms', 'unsent', 'protocol'],
    ...['clock_offset_ms', 'clock_jumped_at_ms'],
  ],
  // The state of delivery, which changes with every attempt to send.
  alert_channels: [
    ...['cursor', 'message', 'claimed_until_ms', 'last_sent_at_ms'],
    ...['failure', 'failed_attempts', 'retry_at_ms'],
  ],
  // They move with every confirm, and are the time and the `seq` of one of the round's receipts.
  rounds: ['active_at_ms', 'oversight.changedSeq'],
  // The lease on a claim, which heartbeats renew. The claim itself is in `task`.
  tasks: ['claim_generation', 'claim_token_sha256', 'heard_at_ms'],
  // A repeated pull or acknowledgement changes these with no event. Each fault has an event.
  commands: ['deliveries', 'last_delivered_at_ms', 'fault'],
};
