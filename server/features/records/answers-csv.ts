import { type Confirm, meterFieldsOf, verdictOf } from '../../../shared/answers/answer.ts';
import { type Contribution, contributionsOf } from '../../../shared/answers/contributions.ts';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { formulaOf } from '../../../shared/checklists/formulas/links.ts';
import { limitsAt, textAt } from '../../../shared/checklists/formulas/text.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { readingText, unitOf, valueCell } from '../../../shared/checklists/value-text.ts';
import { marksOf, photosOf } from '../../../shared/records/marks.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import type { Label } from '../../../shared/words/words.ts';
import { wordsIn } from '../../core/words.ts';
import { csvField, csvFields, csvHeader } from '../../platform/spreadsheet.ts';
import { answeredRoundsIn, type PlacedAnswer } from './answered-rounds.ts';
import type { Pieces } from './download.ts';
import type { Scope } from './scope.ts';
import { siteClock } from './site-clock.ts';

const COLUMNS: Label[] = [
  'column.round',
  'term.checklist',
  'term.version',
  'term.section',
  'term.check',
  'column.limits',
  'term.unit',
  'term.reading',
  'term.answer',
  'column.abnormal',
  'column.who',
  'column.tablet',
  'column.answeredAt',
  'column.receivedAt',
  'column.utcOffset',
  'column.flags',
  'term.note',
  'term.reason',
  'term.photos',
  'column.conflicts',
  'column.event',
  'column.checkId',
  'column.roundId',
  'report.deed.noted',
  'report.deed.photographed',
  'report.deed.chose',
  'paper.typedBy',
  'report.deed.alsoAnswered',
  'severity.level.critical',
  'column.oldMeterFinal',
  'column.newMeterStart',
];

function hasMoreThanValue(confirm: Confirm): boolean {
  return !!(confirm.note || confirm.reason || confirm.credits) || photosOf(confirm).length > 0;
}

function lines(texts: (string | undefined)[]): string {
  return texts.length > 0 ? csvField(texts.filter(Boolean).join('\n')) : '';
}

/**
 * A row for each answer, with readings in a column of their own so that it holds only numbers.
 * Only users' text is quoted, and a check's only once: quoting whole rows takes half as long again.
 */
export async function* answersCsv(scope: Scope, checklistId?: string): Pieces {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  const placeFields = new WeakMap<Place, string>();

  function fieldsOfPlace(place: Place): string {
    let fields = placeFields.get(place);
    if (fields === undefined) {
      const { section, check } = place;
      fields = csvFields([section.title, recordedName(place), limitsAt(place), unitOf(check)]);
      placeFields.set(place, fields);
    }
    return fields;
  }

  function calculatedMark(place: Place): string[] {
    const formula = formulaOf(place.check);
    return formula ? [t('mark.calculated', { formula: textAt(place, formula) })] : [];
  }

  function signed({ credit }: Contribution): string {
    return `${authorName(credit)} ${clock.text(trustedTimeMs(credit))}`;
  }

  function fieldsOfAnswer(
    { confirm, standing, conflicts, place, worked }: PlacedAnswer,
    roundId: string,
  ): string {
    const cell = valueCell(confirm.value, t);
    const { abnormal, critical } = verdictOf(standing);
    const { replaced } = meterFieldsOf(standing);
    const credit = valueCredit(standing[0] ?? confirm);
    // Most answers are a value and no more.
    const parts = standing.length > 1 || hasMoreThanValue(confirm) ? contributionsOf(standing) : [];
    const noted = parts.filter(({ note }) => note);
    return [
      confirm.checklistVersion,
      // A relative limit is given as the number that it came to.
      fieldsOfPlace(worked && !worked.limitLack ? { ...place, check: worked.resolved } : place),
      typeof cell === 'number' ? `${readingText(cell, confirm.decimals)},` : `,${csvField(cell)}`,
      abnormal ? t(`abnormal.${abnormal}`) : '',
      csvFields([authorName(credit), credit.tablet?.name]),
      clock.text(trustedTimeMs(credit)),
      clock.text(credit.receivedAtMs),
      clock.offsetMs(credit.receivedAtMs) / HOUR_MS,
      csvField([...marksOf(credit, t), ...calculatedMark(place)].join('; ')),
      lines(noted.map(({ note }) => note)),
      lines(parts.map((part) => part.credit.reason)),
      parts.reduce((count, { photos }) => count + photos.length, 0),
      conflicts.length,
      confirm.seq,
      place.check.id,
      roundId,
      lines(noted.map(signed)),
      lines(parts.filter(({ photos }) => photos.length > 0).map(signed)),
      lines(parts.filter(({ role }) => role === 'chose').map(signed)),
      csvField(credit.paper && credit.by.name),
      lines(
        parts
          .filter(({ role }) => role === 'answered')
          .slice(1)
          .map(signed),
      ),
      critical ? t('severity.level.critical') : '',
      replaced?.final,
      replaced?.start,
    ].join(',');
  }

  yield csvHeader(COLUMNS.map((column) => t(column)));
  for await (const batch of answeredRoundsIn(scope, checklistId)) {
    let rows = '';
    for (const { round, atMs, title, answers } of batch) {
      const start = csvFields([clock.text(atMs), title]);
      for (const answer of answers) rows += `${start},${fieldsOfAnswer(answer, round.id)}\r\n`;
    }
    yield rows;
  }
}
