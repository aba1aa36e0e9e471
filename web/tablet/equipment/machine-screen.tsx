import { Flag, NotebookPen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useParams } from 'wouter';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { worstFindingsFirst } from '../../../shared/inbox/rule.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { MachineDocuments } from '../documents/machine-documents.tsx';
import { useDraftOwners } from '../drafts/draft-marks.tsx';
import { FindingList } from '../findings/finding-list.tsx';
import { viewFindings } from '../findings/view.ts';
import { EntryForm } from '../logbook/entry-form.tsx';
import { Page, RETURNS } from '../shell/page.tsx';
import ScanButton from '../tags/scan-button.tsx';
import { TagList } from '../tags/tag-list.tsx';
import { useTasks } from '../tasks/stage.ts';
import { TaskList } from '../tasks/task-list.tsx';
import { equipmentAddress } from './address.ts';
import { DueHere } from './due-here.tsx';
import { EquipmentList } from './equipment-list.tsx';
import { equipmentOfFinding } from './machine.ts';
import { AnswerNotes, LogbookNotes } from './notes.tsx';
import { Part } from './part.tsx';
import { Outages, Points } from './points.tsx';
import { sortedEquipment } from './search.ts';
import { livePoints, shownName, viewEquipment } from './view.ts';

/** `id` is the address's, under which a draft stays although its machine is merged. */
function Actions({ id, equipment }: { id: string; equipment: Equipment }): ReactNode {
  const t = useWords();
  const name = equipmentAddress(id).slice(1);
  const { own: hasDraft } = useDraftOwners([name]);
  const [writing, setWriting] = useState(hasDraft);
  const [savedId, setSavedId] = useState<string>();
  useEffect(() => {
    document.getElementById(`entry-${savedId}`)?.scrollIntoView({ block: 'nearest' });
  }, [savedId]);

  function close(requestId?: string): void {
    setWriting(false);
    setSavedId(requestId);
  }

  if (writing) {
    const about = { equipmentId: equipment.id, place: equipment.name };
    return <EntryForm name={name} about={about} onSaved={close} onCancel={close} />;
  }
  return (
    <div className="row">
      <Button icon={NotebookPen} onClick={() => setWriting(true)}>
        {t('machine.writeNote')}
      </Button>
      <LinkButton icon={Flag} href={`${equipmentAddress(id)}/report`} state={RETURNS}>
        {t('findings.report')}
      </LinkButton>
    </div>
  );
}

function FindingsAndParts({ equipment }: { equipment: Equipment }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const register = viewEquipment(mirror);
  const { open, named } = viewFindings(mirror);
  const findings = worstFindingsFirst(open).filter(
    (each) => equipmentOfFinding(register, each)?.id === equipment.id,
  );
  const tasks = useTasks().filter(({ finding }) =>
    findings.some(({ id }) => id === named(finding.id)?.id),
  );
  return (
    <>
      {findings.length > 0 && (
        <Part title={t('term.findings')}>
          <FindingList findings={findings} />
        </Part>
      )}
      {tasks.length > 0 && (
        <Part title={t('machine.parts')}>
          <TaskList tasks={tasks} />
        </Part>
      )}
    </>
  );
}

function Machine({ id, equipment }: { id: string; equipment: Equipment }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const register = viewEquipment(mirror);
  const name = shownName(mirror, t.language, equipment);
  const points = livePoints(mirror, id);
  const within = sortedEquipment(mirror, t.language).filter((each) =>
    register.lineage(each.id).includes(equipment),
  );
  const inside = within.filter(({ parentId }) => register.get(parentId) === equipment);
  const allPoints = within.flatMap((each) => livePoints(mirror, each.id));
  const [, parent] = register.lineage(id);
  const facts = [equipment.code !== name && equipment.code, equipment.type].filter(Boolean);
  return (
    <Page title={name} back="/equipment" actions={<ScanButton atHand={equipment} />}>
      <div className="stack">
        {facts.length > 0 && <p className="muted">{facts.join(' · ')}</p>}
        <Outages points={allPoints} />
        <Actions id={id} equipment={equipment} />
      </div>
      <FindingsAndParts equipment={equipment} />
      <DueHere checks={allPoints.flatMap(({ checks }) => checks)} />
      <MachineDocuments equipmentId={equipment.id} />
      <Points points={points} />
      <LogbookNotes equipment={equipment} />
      <AnswerNotes points={points} />
      {inside.length > 0 && (
        <Part title={t('machine.inside')}>
          <EquipmentList entries={inside} />
        </Part>
      )}
      {parent && (
        <Part title={t('machine.partOf')}>
          <EquipmentList entries={[parent]} />
        </Part>
      )}
      <TagList equipment={equipment} />
    </Page>
  );
}

export default function MachineScreen(): ReactNode {
  const t = useWords();
  const { id } = useParams<{ id: string }>();
  const equipment = viewEquipment(useMirror()).get(id);
  if (equipment) return <Machine key={id} id={id} equipment={equipment} />;
  return (
    <Page title={t('machine.title')} back="/equipment">
      <Notice>{t('machine.gone')}</Notice>
    </Page>
  );
}
