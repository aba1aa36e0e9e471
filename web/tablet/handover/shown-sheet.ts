import { sameValue } from '../../../shared/checklists/value.ts';
import { type FindingLine, findingLine } from '../../../shared/handover/finding-line.ts';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { type Badness, worstFirst } from '../../../shared/inbox/need.ts';
import { findingBadness } from '../../../shared/inbox/rule.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';
import { meterName, meterPoints } from '../equipment/new-meters.ts';
import { shownFinding } from '../findings/shown-finding.ts';
import { viewFindings } from '../findings/view.ts';
import { shownVersion } from '../shown-version.ts';
import { equipmentName } from './gather.ts';

function shownLine(mirror: Mirror, t: Words, line: FindingLine): FindingLine {
  const finding = viewFindings(mirror).named(line.id);
  if (!finding?.check) return line;
  const shown = shownFinding(mirror, t, finding);
  const { title, place } = shown;
  const { id, details, untold } = line;
  // A 0.1.0 tablet hands over no details, so this one gives what it knows.
  if (!details) return { ...findingLine(shown, untold), id, title, place };
  const { last } = details;
  const at = finding.sightings.findIndex(({ value }) => last && sameValue(value, last.value));
  const inWords = last && { ...last, value: shown.sightings[at]?.value ?? last.value };
  return { ...line, title, place, details: { ...details, last: inWords } };
}

/** Lines are handed over worst first, except by 0.1.0, whose lines have no details. */
function inOrder(mirror: Mirror, lines: FindingLine[]): FindingLine[] {
  if (lines.some(({ details }) => details)) return lines;
  function badness({ id, severity }: FindingLine): Badness {
    const finding = viewFindings(mirror).named(id);
    return finding ? findingBadness(finding) : { urgency: severity, sinceMs: 0 };
  }
  return lines.toSorted((a, b) => worstFirst(badness(a), badness(b)));
}

/** A sheet in the reader's language, where this tablet knows what a line is about. Only for screens. */
export function shownSheet(mirror: Mirror, t: Words, sheet: Sheet): Sheet {
  const knownRounds = viewRounds(mirror);
  const rounds = sheet.rounds.items.map((line) => {
    const round = knownRounds.get(line.id);
    const checklist = round && shownVersion(mirror, t.language, round.checklistId);
    return checklist ? { ...line, title: checklist.title } : line;
  });
  const findings = inOrder(mirror, sheet.findings.items).map((line) => shownLine(mirror, t, line));
  const outages = sheet.outages.items.map((line) => {
    const outage = mirror.row('outage', line.id);
    const checklist = outage && shownVersion(mirror, t.language, outage.checklistId);
    return outage && checklist
      ? { ...line, title: equipmentName(mirror, checklist, outage) }
      : line;
  });
  const newMeters = sheet.newMeters && {
    ...sheet.newMeters,
    items: sheet.newMeters.items.map((line) => {
      const point = meterPoints(mirror).find(({ checks }) =>
        checks.some(({ checkId }) => checkId === line.id),
      );
      return point ? { ...line, title: meterName(mirror, point, t.language) } : line;
    }),
  };
  const closed = sheet.closed && {
    ...sheet.closed,
    items: sheet.closed.items.map((line) => {
      const finding = viewFindings(mirror).named(line.id);
      return finding?.check ? { ...line, title: shownFinding(mirror, t, finding).title } : line;
    }),
  };
  return {
    ...sheet,
    closed,
    newMeters,
    rounds: { ...sheet.rounds, items: rounds },
    findings: { ...sheet.findings, items: findings },
    outages: { ...sheet.outages, items: outages },
  };
}
