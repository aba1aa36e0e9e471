import { type ReactNode, useContext } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { adviceFor } from '../../../shared/checklists/critical.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { beyondText } from '../../../shared/checks/range.ts';
import { CriticalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { CriticalNotice } from '../../ui/findings/critical-notice.tsx';
import { useWords } from '../../ui/words.ts';
import { RuntimeContext } from '../context.ts';
import { useJustShown } from '../double-tap.ts';
import { NotSaved } from '../not-saved.tsx';
import type { CriticalAnswer } from './controller.ts';
import { TabletPartsContext, useController, useNotSaved } from './round-context.ts';

/** The instruction and the number for a check of this round. */
export function Advice({ place }: { place: Place }): ReactNode {
  const { checklist } = useController();
  // The editor's preview has no site.
  const site = useContext(RuntimeContext)?.mirror.current().rows('site')[0];
  return <CriticalNotice advice={adviceFor(checklist, place)} siteNumber={site?.callNumber} />;
}

function Answer({ place, value, decimals }: CriticalAnswer): ReactNode {
  const t = useWords();
  const { check, section } = place;
  const cause = useNotSaved(check);
  return (
    <section className="stack">
      <div className="stack tight">
        <p className="muted">{section.title}</p>
        <h3>
          {t('common.labelled', {
            label: checkName(check),
            text: useValueText()(value, check, decimals),
          })}
        </h3>
        <p className="row">
          <CriticalBadge />
          {beyondText(measureOf(check)?.critical)}
        </p>
      </div>
      <Advice place={place} />
      {cause && <NotSaved cause={cause} />}
    </section>
  );
}

/** Stops the operator after a critical answer. A double tap or a scanner's Enter cannot dismiss it. */
export function CriticalDialog({ answers }: { answers: CriticalAnswer[] }): ReactNode {
  const t = useWords();
  const { critical } = useController();
  const parts = useContext(TabletPartsContext);
  const justShown = useJustShown();
  const close = (): void => critical.set([]);
  return (
    <Dialog title={t('critical.title')} onClose={close}>
      <div className="stack" tabIndex={-1} data-autofocus>
        {answers.map((answer) => (
          <Answer key={answer.place.check.id} {...answer} />
        ))}
      </div>
      {parts && <parts.CriticalSending disabled={justShown} />}
      <Button disabled={justShown} onClick={close}>
        {t('critical.goOn')}
      </Button>
    </Dialog>
  );
}
