import { CheckCheck, Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { expectedValue, restOfSection } from '../../../shared/rounds/bulk.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { NotSaved } from '../not-saved.tsx';
import { useSignal } from '../signal.ts';
import { UnavailableButtons } from './answer-controls.tsx';
import { useSectionComment } from './section-comment.tsx';
import { useCounts } from './use-progress.ts';
import { useFromBook, useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    rest_one: 'For the {{count}} unanswered check in this section:',
    rest_other: 'For all {{count}} unanswered checks in this section:',
    bulk: 'Rest of this section as expected',
    bulkHint_one: 'Answers {{count}} check, and no reading. It is recorded as a bulk answer.',
    bulkHint_other: 'Answers {{count}} checks, and no reading. They are recorded as bulk answers.',
    clear: 'Untick “Not running” and “Can’t read” ({{count}})',
  },
  zh: {
    rest: '将本分区 {{count}} 个未填项全部记为：',
    bulk: '本分区其余项均符合预期',
    bulkHint: '将填写 {{count}} 项，不含读数，并记为批量填写。',
    clear: '清除“未运行”和“无法读取”（{{count}} 项）',
  },
});

export function SectionDialog({
  section,
  onClose,
}: {
  section: Section;
  onClose(): void;
}): ReactNode {
  const t = useStrings();
  const { book, writer, checklist, places, goToSection, moveOn } = useWalk();
  const comment = useSectionComment(section, onClose);
  const state = useFromBook(book.state);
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
          <p>{t('rest', { count: asked - answered })}</p>
          <div className="dock-actions">
            <UnavailableButtons onChoose={(value) => fill(() => value)} />
          </div>
        </>
      )}
      {bulkCount > 0 && (
        <>
          <Button icon={CheckCheck} onClick={() => fill(expectedValue, true)}>
            {t('bulk')}
          </Button>
          <p className="muted">{t('bulkHint', { count: bulkCount })}</p>
        </>
      )}
      {unavailable.length > 0 && (
        <Button icon={Eraser} onClick={clear}>
          {t('clear', { count: unavailable.length })}
        </Button>
      )}
      {comment.field}
    </Dialog>
  );
}
