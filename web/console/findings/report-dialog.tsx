import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Severity } from '../../../shared/findings/finding.ts';
import { MAX_NOTE_LENGTH } from '../../../shared/findings/kinds.ts';
import type { Notice } from '../../../shared/notices/notice.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { findEquipment } from '../../../shared/register/machine-api.ts';
import { Input, TextArea } from '../../ui/field.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { PhotosField } from '../photos/photos-field.tsx';
import { EntryPicker } from '../register/entry-picker.tsx';
import { useTree } from '../register/use-tree.ts';
import { RequestDialog } from '../shell/dialogs.tsx';
import { FILLED, type Fields } from '../shell/form.tsx';
import { SeverityField } from './forms.tsx';

const MAX_LINE_LENGTH = 200;

function firstLine(text = ''): string {
  return (text.trim().split('\n')[0] ?? '').slice(0, MAX_LINE_LENGTH).toWellFormed();
}

interface ReportProps {
  /** The machine that it starts with. */
  equipmentId?: string;
  /** An operator's note. It fills the form, and is marked as seen with the report. */
  notice?: Notice;
  onClose(): void;
}

export function ReportDialog({ equipmentId, notice, onClose }: ReportProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [, navigate] = useLocation();
  const { nodes } = useTree();
  const id = notice?.equipmentId;
  const noted = useApi(findEquipment, { query: { id } }, { still: true, enabled: !!id }).data
    ?.entry;
  const [chosen, setChosen] = useState(equipmentId);
  const machineId = chosen ?? noted?.id ?? '';
  const credit =
    notice &&
    t('findings.fromNote', {
      name: notice.byName ?? '',
      title: notice.title,
      time: dateTime(notice.atMs),
    });

  function intentsOf(field: Fields, photos: string[]): Intent[] {
    const machine = nodes.find(({ entry }) => entry.id === machineId)?.entry;
    const report: Intent = {
      kind: 'finding.report',
      body: {
        title: field('title'),
        equipmentId: machineId || undefined,
        // Lists and alerts say where a finding is by its place.
        place: field('place') || machine?.name,
        severity: field('severity') as Severity,
        note: field('note'),
        photos: [...new Set([...(notice?.photos ?? []), ...photos])],
      },
    };
    return notice ? [report, { kind: 'notice.see', body: { noticeId: notice.id } }] : [report];
  }

  return (
    <RequestDialog
      title={t('findings.report')}
      intentsOf={intentsOf}
      onDone={([receipt]) => navigate(`/findings/${receipt?.requestId}`)}
      onClose={onClose}
    >
      <Input
        label={t('findings.whatIsWrong')}
        name="title"
        defaultValue={firstLine(notice?.text ?? notice?.title)}
        {...FILLED}
        maxLength={MAX_LINE_LENGTH}
        data-autofocus
      />
      {nodes.length > 0 && (
        <EntryPicker
          label={t('machine.title')}
          nodes={nodes}
          value={machineId}
          onChange={setChosen}
        >
          <option value="">{t('findings.noMachine')}</option>
        </EntryPicker>
      )}
      <Input
        label={t('findings.place')}
        name="place"
        defaultValue={firstLine(notice?.place)}
        maxLength={MAX_LINE_LENGTH}
      />
      <SeverityField value="medium" />
      <TextArea
        label={t('findings.details')}
        name="note"
        defaultValue={[notice?.text, credit].filter(Boolean).join('\n')}
        maxLength={MAX_NOTE_LENGTH}
      />
      {!!notice?.photos?.length && (
        <div className="row">
          {notice.photos.map((sha256, index) => (
            <Photo key={sha256} sha256={sha256} number={index + 1} />
          ))}
        </div>
      )}
      <PhotosField />
    </RequestDialog>
  );
}
