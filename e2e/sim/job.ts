// A process that runs the seeds that main.ts sends it, one at a time, in a database of its own.
import { on } from 'node:events';
import { BROKEN_RULES } from './broken-rules/all.ts';
import { openSimDatabase } from './database.ts';
import { simulate } from './run.ts';

const database = await openSimDatabase(process.env.SIM_DATABASE_URL ?? '');
const brokenRule = BROKEN_RULES[process.env.SIM_BROKEN_RULE ?? ''];
process.once('disconnect', () => process.exit());
const seeds = on(process, 'message');
process.send?.('ready');
for await (const [seed] of seeds) process.send?.(await simulate(database, seed, { brokenRule }));
