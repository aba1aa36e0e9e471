import { notePartsOf } from '../../../shared/answers/credits.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { clip, MAX_SHEET_NOTE_LENGTH } from '../../../shared/handover/line.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { authorName, type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Mirror } from '../../view/mirror.ts';
import { checklistVersion, viewRoundEntries, viewRounds } from '../../view/rounds.ts';

type NoteLine = NonNullable<Sheet['notes']>['items'][number];

function lineOf(stamp: Stamp, about: (string | undefined)[], text: string): NoteLine {
  return {
    id: stamp.requestId,
    title: clip(about.filter(Boolean).join(' · ')),
    text: clip(text, MAX_SHEET_NOTE_LENGTH),
    byName: clip(authorName(stamp)),
    atMs: trustedTimeMs(stamp),
  };
}

function notesIn(mirror: Mirror, { id, checklistId, checklistVersions }: Round): NoteLine[] {
  const versions = checklistVersions.flatMap(
    (version) => checklistVersion(mirror, checklistId, version) ?? [],
  );
  const places = new Map(versions.flatMap((version) => [...placesByCheck(version)]));
  const onAnswers = [...places].flatMap(([checkId, place]) => {
    const { confirms, conflicts } = mirror.answer(id, checkId);
    return [...confirms, ...conflicts].flatMap((confirm) => {
      // Whoever last added words, and not someone who only carried them over.
      const writer = notePartsOf(confirm).at(-1);
      if (!writer || !confirm.note?.trim()) return [];
      return lineOf(writer, [place.section.title, recordedName(place)], confirm.note);
    });
  });
  const sections = versions.flatMap((version) => version.sections);
  const onSections = viewRoundEntries(mirror, id).flatMap((entry) => {
    if (entry.kind !== 'comment') return [];
    const section = sections.find((each) => each.id === entry.body.sectionId);
    return lineOf(entry.stamp, [section?.title], entry.body.text);
  });
  return [...onAnswers, ...onSections];
}

/** What was written beside answers and on sections since then, the newest first. */
export function noteLines(mirror: Mirror, sinceMs: number): NoteLine[] {
  const all = [...viewRounds(mirror).values()].flatMap((round) => notesIn(mirror, round));
  return [...new Map(all.map((line) => [line.id, line])).values()]
    .filter(({ atMs }) => atMs >= sinceMs)
    .sort((a, b) => b.atMs - a.atMs);
}
