import type { Sheet } from '../../../shared/handover/handover.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';
import { shownFinding } from '../findings/shown-finding.ts';
import { viewFindings } from '../findings/view.ts';
import { shownVersion } from '../shown-version.ts';
import { equipmentName } from './gather.ts';

/** A sheet in the reader's language, where this tablet knows what a line is about. Only for screens. */
export function shownSheet(mirror: Mirror, t: Words, sheet: Sheet): Sheet {
  const knownRounds = viewRounds(mirror);
  const rounds = sheet.rounds.items.map((line) => {
    const round = knownRounds.get(line.id);
    const checklist = round && shownVersion(mirror, t.language, round.checklistId);
    return checklist ? { ...line, title: checklist.title } : line;
  });
  const findings = sheet.findings.items.map((line) => {
    const finding = viewFindings(mirror).named(line.id);
    if (!finding?.check) return line;
    const { title, place } = shownFinding(mirror, t, finding);
    return { ...line, title, place };
  });
  const outages = sheet.outages.items.map((line) => {
    const outage = mirror.row('outage', line.id);
    const checklist = outage && shownVersion(mirror, t.language, outage.checklistId);
    return outage && checklist
      ? { ...line, title: equipmentName(mirror, checklist, outage) }
      : line;
  });
  return {
    ...sheet,
    rounds: { ...sheet.rounds, items: rounds },
    findings: { ...sheet.findings, items: findings },
    outages: { ...sheet.outages, items: outages },
  };
}
