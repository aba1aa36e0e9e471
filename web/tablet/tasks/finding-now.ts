import type { Finding } from '../../../shared/findings/finding.ts';
import type { TaskDetail } from '../../../shared/tasks/api.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewFindings } from '../findings/view.ts';

/** A task's finding now: its own, one that this has joined or, while it is unfinished, an open repeat. */
export function findingNow(mirror: Mirror, task: Task): TaskDetail['finding'] {
  const { named, open } = viewFindings(mirror);
  const own = named(task.finding.id);
  const id = own?.id ?? task.finding.id;
  if (own && !own.closed) return { id, closed: false };

  function repeatsIt(finding: Finding): boolean {
    const earlier = new Set<string>();
    for (let at = finding.repeats; at && !earlier.has(at.id); at = named(at.id)?.repeats)
      earlier.add(at.id);
    return earlier.has(id);
  }
  const repeat = isFinished(task) ? undefined : open.find(repeatsIt);
  if (repeat) return { id: repeat.id, closed: false };
  // A whole replica has every open finding, and a closed one only for a while.
  const isWhole = Boolean(mirror.link?.caughtUpSeq) && !mirror.link?.behind;
  return { id, closed: own !== undefined || isWhole };
}
