import type { SyncRequest } from '../../../shared/protocol/request.ts';
import { isPossiblePaper } from '../../../shared/rounds/paper.ts';
import type { RequestTime } from '../../../shared/sync/clock.ts';
import type { Flag } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { type AuthorOf, paperOf } from '../../core/sync/author.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { timing } from '../../features/clock/timing.ts';
import { operatorsOf } from '../../features/operators/operators.ts';

/** Says who made each request. A doubt about them or their clock is a flag, not a refusal (S9). */
export async function authorship(
  write: SiteWrite,
  origin: Origin,
  requests: SyncRequest[],
): Promise<AuthorOf> {
  const { actor, site } = write;
  const { tablet } = origin;
  const operators = new Map((await operatorsOf(write.tx, site.id)).map((each) => [each.id, each]));
  const timeOf = await timing(write, origin, requests);

  return (request) => {
    const { operatorId, unverified, createdAtMs } = request;
    const operator = operatorId === null ? undefined : operators.get(operatorId);
    if (tablet && !operator) {
      return { reason: 'unknown_operator', detail: 'This site has no such operator.' };
    }
    if (!tablet && operatorId !== null) {
      return { reason: 'not_allowed', detail: "The console cannot act in an operator's name." };
    }
    const paper = paperOf(request);
    if (paper && tablet) {
      return { reason: 'not_allowed', detail: 'A paper round is typed in at the console.' };
    }
    if (paper && !isPossiblePaper(paper, write.nowMs)) {
      return { reason: 'malformed', detail: 'paper.observedAtMs: is before 2000, or yet to come' };
    }

    // A time that is copied from paper owes nothing to the typist's clock.
    const time: RequestTime = paper ? { atMs: createdAtMs } : timeOf(request);
    const flags: Flag[] = [];
    if (time.doubted) flags.push('clock');
    if (operator?.disabled) flags.push('disabled_operator');
    if (unverified) flags.push('unverified');
    if (tablet && actor.kind === 'user') flags.push('from_file');

    const { id, name } = operator ?? actor;
    const ownTimeStands = !time.doubted && time.atMs === createdAtMs;
    return {
      by: { id, name },
      ...(tablet && { tablet }),
      ...(flags.length > 0 && { flags }),
      ...(!ownTimeStands && { time, callOffsetMs: origin.clockOffsetMs }),
    };
  };
}
