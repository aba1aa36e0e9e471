import type { ReactNode } from 'react';
import type { Worked } from '../../../shared/calculations/work-out.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { equationAt, limitsAt } from '../../../shared/checklists/formulas/text.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { limitsOf } from '../../../shared/checklists/value-text.ts';
import { decimalsOf, spellingsOf } from '../../../shared/checks/typed-number.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { useWords } from '../../ui/words.ts';
import LackNote from './lack-note.tsx';
import { useAnswerView, useCheckDraft, useController } from './round-context.ts';
import { useWorked } from './use-worked.ts';
import { consequencesOf } from './worked.ts';

export function Result({ worked }: { worked: Worked }): ReactNode {
  const { check, value, decimals } = worked;
  const valueText = useValueText();
  return (
    <p className="row">
      <span>
        {checkName(check)} <strong>{value && valueText(value, check, decimals)}</strong>
      </span>
      <AbnormalBadge {...worked} />
      <LackNote worked={worked} />
    </p>
  );
}

/** The formulas of a check, and what the digits that are being typed make of other checks. */
export default function Workings({ place }: { place: Place }): ReactNode {
  const { check } = place;
  const t = useWords();
  const controller = useController();
  const own = useWorked(check);
  const saved = useAnswerView(check).confirms.at(-1);
  const [spelling, other] = spellingsOf(useCheckDraft(check)?.typed ?? '');
  const typed = spelling !== undefined &&
    other === undefined && {
      value: { reading: Number(spelling) },
      decimals: decimalsOf(spelling),
    };
  const giving = typed || saved;
  const results = (
    giving ? consequencesOf(controller, { ...giving, checkId: check.id }) : []
  ).filter(
    (each) =>
      each.check.id !== check.id &&
      (isCalculated(each.check) ? each.lack?.why !== 'unanswered' : each.abnormal),
  );
  return (
    <>
      {/* A phone has room for only the first. */}
      {results
        .toSorted((a, b) => Number(!a.abnormal) - Number(!b.abnormal))
        .map((each) => (
          <Result key={each.check.id} worked={each} />
        ))}
      {isCalculated(check) && <p className="typed muted">{equationAt(place)}</p>}
      {own && limitsAt(place) !== limitsOf(check) && (
        <p className="typed muted">
          {t('common.labelled', { label: t('column.limits'), text: limitsAt(place) })}
        </p>
      )}
    </>
  );
}
