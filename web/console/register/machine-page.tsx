import { Flag, Layers, Pencil, Plus, QrCode } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { Problem } from '../../../shared/api/problems.ts';
import { getMachine, type Machine } from '../../../shared/register/machine-api.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { MachineDocuments } from '../documents/machine-documents.tsx';
import { ReportDialog } from '../findings/report-dialog.tsx';
import { TakeOutButton } from '../outages/take-out-button.tsx';
import { AsOf } from '../shell/as-of.tsx';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { AddDialog, EditDialog } from './entry-dialogs.tsx';
import { Inside, Merged, Tags } from './machine-entries.tsx';
import { MachineFindings, MachineNotes, MachineParts } from './machine-history.tsx';
import { MachineOutages } from './machine-outages.tsx';
import { MachinePoints } from './machine-points.tsx';
import './register.css';

function MachineHeading({ entry, places, inside }: Machine): ReactNode {
  const t = useWords();
  return (
    <div className="stack">
      {places.length > 0 && (
        <p className="small">
          {places.map(({ id, name }) => (
            <Fragment key={id}>
              <Link href={`/equipment/${id}`}>{name}</Link>
              {' › '}
            </Fragment>
          ))}
        </p>
      )}
      <Heading title={entry.name} lead={[entry.code, entry.type].filter(Boolean).join(' · ')}>
        <DialogButton
          label={t('findings.report')}
          icon={Flag}
          dialog={(close) => <ReportDialog equipmentId={entry.id} onClose={close} />}
        />
        {entry.type && (
          <LinkButton
            icon={Layers}
            href={`/equipment/types?type=${encodeURIComponent(entry.type)}`}
          >
            {t('types.title')}
          </LinkButton>
        )}
        <LinkButton icon={QrCode} href={`/equipment/tags?within=${entry.id}`}>
          {t('checklistPage.tags')}
        </LinkButton>
        {entry.points + inside.length > 0 && <TakeOutButton equipment={entry} />}
        <DialogButton
          label={t('register.addInside')}
          icon={Plus}
          dialog={(close) => <AddDialog parentId={entry.id} onClose={close} />}
        />
        <DialogButton
          label={t('common.edit')}
          icon={Pencil}
          dialog={(close) => <EditDialog entries={[entry]} onClose={close} />}
        />
      </Heading>
    </div>
  );
}

function MachineView(machine: Machine): ReactNode {
  const t = useWords();
  const { id, points } = machine.entry;
  return (
    <>
      <MachineHeading {...machine} />
      <MachineOutages {...machine} />
      <MachineFindings id={id} status="open" />
      {points > 0 && <MachinePoints id={id} />}
      {points + machine.inside.length === 0 && (
        <Empty title={t('register.noPoints')}>{t('register.noPointsHint')}</Empty>
      )}
      <Inside {...machine} />
      <MachineDocuments id={id} />
      <MachineNotes id={id} />
      <MachineParts id={id} />
      <MachineFindings id={id} status="closed" />
      <Tags {...machine} />
      <Merged {...machine} />
    </>
  );
}

export default function MachinePage(): ReactNode {
  const t = useWords();
  const { entryId: id } = useParams<{ entryId: string }>();
  const query = useApi(getMachine, { query: { id } }, { still: true });
  if (query.error instanceof Problem && ['not_found', 'invalid'].includes(query.error.code))
    return (
      <Empty title={t('register.gone')}>
        <LinkButton href="/equipment">{t('register.title')}</LinkButton>
      </Empty>
    );
  return (
    <Loaded query={query}>
      {(machine) => (
        <>
          <MachineView key={machine.entry.id} {...machine} />
          <AsOf query={query} />
        </>
      )}
    </Loaded>
  );
}
