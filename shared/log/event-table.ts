import * as z from 'zod';
import { CHANGE_FIELDS } from './changes.ts';
import type { EventGroup } from './groups.ts';

export interface EventDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  group: EventGroup;
  data: z.ZodObject<Shape>;
}

/** Some or all of the catalogue, by type of event. */
export type EventTable = Record<string, EventDefinition>;

export function event<Shape extends z.ZodRawShape>(
  group: EventGroup,
  shape: Shape,
): EventDefinition<Shape> {
  return { group, data: z.object(shape) };
}

/** Part of the data of an event that changes something. Those that 0.1.0 wrote lack it. */
export const withChanges = {
  changes: z
    .array(z.object({ field: z.enum(CHANGE_FIELDS), from: z.unknown(), to: z.unknown() }))
    .optional(),
};

type WithData<Data> = Record<string, never> extends Data ? { data?: Data } : { data: Data };

/** One of a table's types with its data, which may be left out if it needs no field. */
export type EventIn<Table extends EventTable> = {
  [Type in keyof Table & string]: { type: Type } & WithData<z.infer<Table[Type]['data']>>;
}[keyof Table & string];
