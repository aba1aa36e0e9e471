import * as z from 'zod';
import { event, withChanges } from '../log/event-table.ts';

const entry = { id: z.string(), name: z.string(), code: z.string().optional(), ...withChanges };

/** A subject is a UUID, and not every entry's id is one. So the data has the id too. */
export const registerEvents = {
  'equipment.added': event('equipment', entry),
  'equipment.changed': event('equipment', entry),
  'equipment.merged': event('equipment', entry),
  'equipment.unmerged': event('equipment', entry),
  'equipment.removed': event('equipment', entry),
};
