import { sha256 } from '../../shared/hash.ts';
import {
  type Command,
  candidateIn,
  commandSchema,
  type Fault,
  fingerprint,
  snapshotOf,
  taskContentSha256,
} from '../../shared/tasks/command.ts';
import type { Task } from '../../shared/tasks/task.ts';

export type Verified = { command: Command } | { fault: Fault };
type ReadPhoto = (sha256: string) => Promise<ArrayBuffer | undefined>;

async function faultIn(
  command: Command,
  task: Task,
  readPhoto: ReadPhoto,
): Promise<Fault | undefined> {
  const { command_sha256, authorization_status: _, ...content } = command;
  if (content.task_id !== task.id || content.execution_id !== task.execution?.id) return 'task';
  if (content.original_sku !== task.sku) return 'content';
  if (content.task_content_sha256 !== (await taskContentSha256(task))) return 'content';

  const { candidate } = content;
  const named = candidateIn(candidate);
  const proposed = task.candidates.find(({ key }) => key === named.key);
  if (!proposed) return 'signature';
  // The signatures must fit both the words beside them and the words that were proposed.
  for (const source of [named, proposed]) {
    const { card_signature, detail_signature } = await snapshotOf(source, 1);
    if (card_signature !== candidate.card_signature) return 'signature';
    if (detail_signature !== candidate.detail_signature) return 'signature';
  }
  for (const photo of ['partPhoto', 'labelPhoto'] as const) {
    const own = await readPhoto(proposed[photo]);
    if (named[photo] !== (own ? await sha256(own) : proposed[photo])) return 'evidence';
  }
  return command_sha256 === (await fingerprint(content)) ? undefined : 'hash';
}

/** Holds what was pulled against the task as this tablet knows it (C5). */
export async function verify(pulled: unknown, task: Task, readPhoto: ReadPhoto): Promise<Verified> {
  const command = commandSchema.safeParse(pulled).data;
  if (!command) return { fault: 'schema' };
  const fault = await faultIn(command, task, readPhoto);
  return fault ? { fault } : { command };
}
