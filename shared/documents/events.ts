import * as z from 'zod';
import { event, withChanges } from '../log/event-table.ts';
import { fileSchema } from './document.ts';

/** The hash shows which file operators had at any time, after it has been replaced too. */
const revision = { title: z.string(), revision: z.int(), file: fileSchema };

export const documentEvents = {
  'document.added': event('equipment', revision),
  'document.revised': event('equipment', revision),
  'document.changed': event('equipment', { title: z.string(), ...withChanges }),
  'document.removed': event('equipment', revision),
};
