import { CheckCheck, Eraser } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { expectedValue, restOfSection } from '../../../shared/rounds/bulk.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { NotSaved } from '../not-saved.tsx';
import { useSignal } from '../signal.ts';
import { UnavailableButtons } from './answer-controls.tsx';
import { TabletPartsContext, useController, useFromAnswers } from './round-context.ts';
import { useSectionComment } from './section-comment.tsx';
import { useCounts } from './use-progress.ts';

export function SectionDialog({
  section,
  onClose,
}: {
  section: Section;
  onClose(): void;
}): ReactNode {
  const t = useWords();
  const { answers, writer, checklist, places, goToSection, moveOn } = useController();
  const parts = useContext(TabletPartsContext);
  const comment = useSectionComment(section, onClose);
  const state = useFromAnswers(answers.state);
  const notSaved = useSignal(writer.notSaved);
  const { asked, answered } = useCounts([section]);

  const cause = section.checks.map(({ id }) => notSaved.get(id)).find(Boolean);
  const bulkCount = checklist.allowBulk ? restOfSection(section, state, expectedValue).size : 0;
  const unavailable = section.checks.filter(({ id }) => 'unavailable' in (state.valueOf(id) ?? {}));

  async function fill(valueFor: (check: Check) => Value, bulk?: true): Promise<void> {
    if (!(await writer.fillSection(section, valueFor, bulk)) || !(await comment.save())) return;
    onClose();
    moveOn(places[places.findIndex((place) => place.section === section) - 1]);
  }

  async function clear(): Promise<void> {
    if (!(await writer.untick(unavailable)) || !(await comment.save())) return;
    onClose();
    goToSection(section);
  }

  return (
    <Dialog title={section.title} onClose={onClose}>
      {cause && <NotSaved cause={cause} />}
      {asked > answered && (
        <>
          <p>{t('section.rest', { count: asked - answered })}</p>
          <div className="dock-actions">
            <UnavailableButtons onChoose={(value) => fill(() => value)} />
          </div>
        </>
      )}
      {bulkCount > 0 && (
        <>
          <Button icon={CheckCheck} onClick={() => fill(expectedValue, true)}>
            {t('section.bulk')}
          </Button>
          <p className="muted">{t('section.bulkHint', { count: bulkCount })}</p>
        </>
      )}
      {unavailable.length > 0 && (
        <Button icon={Eraser} onClick={clear}>
          {t('section.clear', { count: unavailable.length })}
        </Button>
      )}
      {parts && <parts.MachineLink section={section} />}
      {comment.field}
    </Dialog>
  );
}
