import { roundOf } from '../../../shared/answers/round-ref.ts';
import { isDisabledOn } from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import { isPossiblePaper } from '../../../shared/rounds/paper.ts';
import type { RequestTime } from '../../../shared/sync/clock.ts';
import type { Flag } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { type AuthorOf, paperOf } from '../../core/sync/author.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { timing } from '../../features/clock/timing.ts';
import { findNamed, type Named } from './named.ts';

function isUnproved({ createdAtMs, clockOffsetMs = 0 }: SyncRequest, named: Named): boolean {
  const untilMs = Math.max(
    named.operator?.unprovedUntilMs ?? -Infinity,
    named.version?.unprovedUntilMs ?? -Infinity,
  );
  return named.standsIn || createdAtMs - clockOffsetMs < untilMs;
}

/** Says who made each request. A doubt about them or their clock is a flag, not a refusal (S9). */
export async function authorship(
  write: SiteWrite,
  origin: Origin,
  requests: SyncRequest[],
): Promise<AuthorOf> {
  const { actor } = write;
  const { tablet } = origin;
  const namedBy = await findNamed(write, origin, requests);
  const timeOf = await timing(write, origin, requests);

  return (request) => {
    const { operatorId, unverified, createdAtMs } = request;
    const named = namedBy(request);
    const { operator, version, needs } = named;
    if (needs) return { needs };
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

    const unproved = tablet !== undefined && isUnproved(request, named);
    // A time that is copied from paper owes nothing to the typist's clock.
    const time: RequestTime = paper ? { atMs: createdAtMs } : timeOf(request, unproved);
    const flags: Flag[] = [];
    if (time.doubted) flags.push('clock');
    const wasEnabled = time.atMs < (named.disabledAtMs ?? -Infinity);
    const isDisabled = operator && isDisabledOn(operator, tablet?.id) && !wasEnabled;
    if (isDisabled || (operator && hasEnded(operator, time.atMs, write.site.settings.timeZone)))
      flags.push('disabled_operator');
    if (unverified) flags.push('unverified');
    if (origin.fromFile) flags.push('from_file');
    if (unproved) flags.push('unproved');

    const { id, name } = operator ?? actor;
    const ownTimeStands = !time.doubted && time.atMs === createdAtMs;
    const isMoved =
      version && (named.standsIn || version.version !== roundOf(request)?.checklistVersion);
    return {
      by: { id, name },
      ...(tablet && { tablet }),
      ...(flags.length > 0 && { flags }),
      ...(isMoved && { onVersion: { version: version.version, digest: version.digest } }),
      ...(!ownTimeStands && { time, callOffsetMs: origin.clockOffsetMs }),
    };
  };
}
