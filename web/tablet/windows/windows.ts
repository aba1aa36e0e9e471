import { carriedFromMs } from '../../../shared/rounds/carried.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { type RoundFacts, viewWindows } from '../../../shared/windows/windows.ts';
import { viewAssessment } from '../../view/assessment.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';

function openingsOf(replica: Round[], scheduleId: string): number[] {
  return replica.flatMap(({ window }) =>
    window?.scheduleId === scheduleId ? window.opensAtMs : [],
  );
}

export function roundFacts(mirror: Mirror): RoundFacts {
  return {
    rounds: viewRounds(mirror),
    titleOf: (checklistId) => mirror.row('checklist', checklistId)?.title ?? '',
    assess: (round) => viewAssessment(mirror, round),
  };
}

/**
 * Every window that is open at some time from `fromMs` up to `toMs`, as far as this tablet can
 * tell. A closed one whose round it may have dropped is left out, and one that closed after its
 * last contact stays at `no_record`: another tablet may have done it.
 * This loads temporal-polyfill, so import it only from a lazy screen.
 */
export function windowsBetween(
  mirror: Mirror,
  fromMs: number,
  toMs: number,
  nowMs: number,
): WindowView[] {
  const schedules = mirror.rows('schedule');
  const replica = mirror.rows('round');
  const horizons = new Map(
    schedules.map(({ id }) => [id, carriedFromMs(openingsOf(replica, id), nowMs)]),
  );
  const { caughtUpSeq, lastContact } = mirror.link ?? {};
  const heardAtMs = caughtUpSeq && lastContact ? lastContact.serverTimeMs : -Infinity;

  const views = viewWindows({ ...roundFacts(mirror), schedules }, fromMs, toMs, nowMs);
  return views.flatMap((view) => {
    if (view.state !== 'missed' && view.state !== 'no_record') return view;
    if (view.opensAtMs < (horizons.get(view.scheduleId) ?? -Infinity)) return [];
    return heardAtMs < view.closesAtMs ? { ...view, state: 'no_record' } : view;
  });
}
