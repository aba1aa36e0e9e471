import * as z from 'zod';
import { type Value, valueSchema } from '../checklists/value.ts';
import { epochMs, uuid } from '../text.ts';
import { kindOf, parseRequest } from './request.ts';

/** Of each text. The whole request is kept, and is one tap away. */
const MAX_LENGTH = 2000;

/** What can be made out of a request, even of one that the server could not read. */
export interface Gist {
  kind?: string;
  operatorId?: string;
  createdAtMs?: number;
  round?: { id: string; checklistId: string; checklistVersion: number };
  checkId?: string;
  value?: Value;
  decimals?: number;
  /** What was typed. */
  texts: string[];
}

function ifSound<Schema extends z.ZodType>(schema: Schema) {
  return schema.optional().catch(undefined);
}

const typed = ifSound(z.string());

const partsSchema = z.object({
  kind: ifSound(z.string().max(40)),
  operatorId: ifSound(uuid),
  createdAtMs: ifSound(epochMs),
  body: ifSound(
    z.object({
      round: ifSound(z.object({ id: uuid, checklistId: uuid, checklistVersion: z.int().min(1) })),
      checkId: ifSound(uuid),
      value: ifSound(valueSchema),
      decimals: ifSound(z.int().min(0).max(20)),
      ...{ title: typed, text: typed, note: typed, reason: typed },
    }),
  ),
});

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function gistOf(request: string): Gist {
  const sent = parsedJson(request);
  const { body, ...envelope } = partsSchema.safeParse(sent).data ?? {};
  const { title, text, note, reason, ...named } = body ?? {};
  const whole = parseRequest(sent);
  const summary = 'request' in whole && kindOf(whole.request.kind)?.summary?.(whole.request.body);
  const texts = [...(summary || []), title, text, note, reason].flatMap((each) =>
    each ? String(each).slice(0, MAX_LENGTH) : [],
  );
  return { ...envelope, ...named, texts: [...new Set(texts)] };
}
