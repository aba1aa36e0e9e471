import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type Check,
  type ChecklistVersion,
  type Condition,
  checkName,
  checksOf,
  type Section,
} from '../../../../shared/checklists/checklist.ts';
import { adviceFor } from '../../../../shared/checklists/critical.ts';
import { isCalculated } from '../../../../shared/checklists/formulas/links.ts';
import {
  criticalTextAt,
  equationAt,
  limitsTextAt,
} from '../../../../shared/checklists/formulas/text.ts';
import type { Place } from '../../../../shared/checklists/places.ts';
import { whereOf } from '../../../../shared/checklists/told-apart.ts';
import { measureOf } from '../../../../shared/checklists/value.ts';
import { conditionText, unitOf } from '../../../../shared/checklists/value-text.ts';
import { listOutages } from '../../../../shared/outages/api.ts';
import { type Outage, outageOf } from '../../../../shared/outages/outage.ts';
import { perDayLimitsText } from '../../../../shared/readings/use-text.ts';
import { weekdayName } from '../../../../shared/time.ts';
import type { Label } from '../../../../shared/words/words.ts';
import { Button } from '../../../ui/button.tsx';
import { useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';
import { useApi, useSite } from '../../api.ts';
import { CONTROLS } from '../../checklists/controls.ts';
import { Heading } from '../../shell/heading.tsx';
import { ChosenChecklist } from './chosen-checklist.tsx';
import { PaperOptions } from './options.tsx';

function ConditionText({ when, checks }: { when: Condition; checks: Check[] }): ReactNode {
  const t = useWords();
  const { hours = [], weekdays = [], answer } = when;
  const times = t.list([
    ...weekdays.map((day) => weekdayName(day, t.language)),
    ...hours.map(({ from, to }) => `${from}–${to}`),
  ]);
  const other = answer && checks.find(({ id }) => id === answer.checkId);
  const answers = answer?.isOneOf.map((name) => conditionText(other, name, t)).join(' / ');
  return (
    <>
      {times && <div className="sheet-aside">{t('paper.onlyAt', { when: times })}</div>}
      {other && (
        <div className="sheet-aside">{t('paper.onlyIf', { check: checkName(other), answers })}</div>
      )}
    </>
  );
}

function Guidance({ of, checks }: { of: Section | Check; checks: Check[] }): ReactNode {
  const t = useWords();
  return (
    <>
      {of.instructions && <div className="sheet-aside typed">{of.instructions}</div>}
      {of.documents && (
        <div className="sheet-aside">
          {t('common.labelled', {
            label: t('checklist.field.documents'),
            text: t.list(of.documents),
          })}
        </div>
      )}
      {of.appliesWhen && <ConditionText when={of.appliesWhen} checks={checks} />}
    </>
  );
}

/** Paper cannot speak up after an answer, so it says beforehand what is critical and what to do. */
function Critical({ checklist, place }: { checklist: ChecklistVersion; place: Place }): ReactNode {
  const t = useWords();
  const limits = criticalTextAt(place, t);
  if (!limits) return null;
  const { criticalInstruction, callNumber: number } = adviceFor(checklist, place);
  return (
    <div className="sheet-aside typed">
      <strong>◆ {limits}</strong>
      {criticalInstruction && <div>{criticalInstruction}</div>}
      {number && <div>{t('critical.call', { number })}</div>}
    </div>
  );
}

function Blank({ check, outage }: { check: Check; outage: Outage | undefined }): ReactNode {
  const t = useWords();
  const { onPaper } = CONTROLS[check.kind];
  const { dateTime } = useTimeText();
  return (
    <>
      <div className="marks">
        <PaperOptions check={check} />
        {measureOf(check) && <span className="sheet-unit">{unitOf(check)}</span>}
        {onPaper && <span className="sheet-aside">{t(onPaper)}</span>}
      </div>
      {measureOf(check)?.meter && <div className="sheet-aside">{t('meter.onPaper')}</div>}
      {outage && (
        <div className="sheet-aside">
          {t('rounds.outOfService')} → {dateTime(outage.untilMs)} · {outage.reason}
        </div>
      )}
    </>
  );
}

function Sheet({ checklist }: { checklist: ChecklistVersion }): ReactNode {
  const t = useWords();
  const site = useSite();
  const outages = useApi(listOutages, {}, { still: true }).data ?? [];
  const checks = checksOf(checklist);
  const numbers = new Map(checks.map(({ id }, index) => [id, index + 1]));
  const outageAt = (section: Section, check: Check): Outage | undefined =>
    outageOf(
      outages,
      { checklistId: checklist.id, sectionId: section.id, checkId: check.id },
      Date.now(),
    );
  const blanks = (...names: Label[]): ReactNode => (
    <div className="sheet-blanks">
      {names.map((name) => (
        <span key={name}>{t(name)}</span>
      ))}
    </div>
  );
  return (
    <article className="sheet stack">
      <h2>{checklist.title}</h2>
      {blanks('paper.observedBy', 'paper.observedAt')}
      <p>
        {t('paper.legend')}{' '}
        {site.callNumber && <strong>{t('paper.legendCall', { number: site.callNumber })}</strong>}
      </p>
      <table>
        <colgroup>
          {['number', 'check', 'limits', 'answer', 'note'].map((name) => (
            <col key={name} className={`sheet-${name}`} />
          ))}
        </colgroup>
        <thead>
          <tr>
            <td colSpan={5}>
              {site.name} · {checklist.title} ·{' '}
              {t('rounds.versions', { versions: checklist.version })}
            </td>
          </tr>
          <tr>
            <th scope="col">#</th>
            {(['term.check', 'rounds.limits', 'term.answer', 'term.note'] as const).map((name) => (
              <th key={name} scope="col">
                {t(name)}
              </th>
            ))}
          </tr>
        </thead>
        {checklist.sections.map((section) => (
          <tbody key={section.id}>
            <tr className="sheet-section">
              <th colSpan={5} scope="rowgroup">
                {section.title}
                <Guidance of={section} checks={checks} />
              </th>
            </tr>
            {section.checks.map((check) => (
              <tr key={check.id}>
                <td>{numbers.get(check.id)}</td>
                <td>
                  {checkName(check)}
                  {isCalculated(check) && (
                    <div className="sheet-aside">{equationAt({ section, check })}</div>
                  )}
                  {whereOf({ section, check }) && (
                    <div className="sheet-aside">{whereOf({ section, check })}</div>
                  )}
                  <Guidance of={check} checks={checks} />
                  <Critical checklist={checklist} place={{ section, check }} />
                </td>
                <td>
                  {limitsTextAt({ section, check })}
                  <div>{perDayLimitsText(check, t)}</div>
                </td>
                <td>
                  <Blank check={check} outage={outageAt(section, check)} />
                </td>
                <td />
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      {blanks('term.signature', 'paper.typedBy')}
    </article>
  );
}

export default function BlankRound(): ReactNode {
  const t = useWords();
  return (
    <>
      <div className="screen-only">
        <Heading title={t('rounds.printBlank')} lead={t('paper.blankLead')}>
          <Button look="primary" icon={Printer} onClick={() => print()}>
            {t('paper.print')}
          </Button>
        </Heading>
      </div>
      <ChosenChecklist>{(checklist) => <Sheet checklist={checklist} />}</ChosenChecklist>
    </>
  );
}
