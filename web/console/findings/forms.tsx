import { type ReactNode, useId, useState } from 'react';
import { useLocation } from 'wouter';
import {
  type Finding,
  findingRef,
  SEVERITIES,
  type Severity,
} from '../../../shared/findings/finding.ts';
import { MAX_NOTE_LENGTH } from '../../../shared/findings/kinds.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { Input, Select, TextArea } from '../../ui/field.tsx';
import { NOTE_LABELS, type NoteKind, noteIntent } from '../../ui/findings/note-intent.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { PhotosField } from '../photos/photos-field.tsx';
import { RequestDialog } from '../shell/dialogs.tsx';
import { FILLED, type Fields } from '../shell/form.tsx';
import { Options } from '../shell/options.tsx';
import { LiveOrdersWarning } from '../tasks/warnings.tsx';

function SeverityField({ value }: { value: Severity }): ReactNode {
  const t = useWords();
  return (
    <Select label={t('findings.severity')} name="severity" defaultValue={value}>
      <Options of={SEVERITIES} text={(severity) => t(`severity.level.${severity}`)} />
    </Select>
  );
}

export function ReportDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  return (
    <RequestDialog
      title={t('findings.report')}
      intentsOf={(field, photos) => [
        {
          kind: 'finding.report',
          body: {
            title: field('title'),
            place: field('place') || undefined,
            severity: field('severity') as Severity,
            note: field('note'),
            photos,
          },
        },
      ]}
      onDone={([receipt]) => navigate(`/findings/${receipt?.requestId}`)}
      onClose={onClose}
    >
      <Input
        label={t('findings.whatIsWrong')}
        name="title"
        {...FILLED}
        maxLength={200}
        data-autofocus
      />
      <Input label={t('findings.place')} name="place" maxLength={200} />
      <SeverityField value="medium" />
      <TextArea label={t('findings.details')} name="note" maxLength={MAX_NOTE_LENGTH} />
      <PhotosField />
    </RequestDialog>
  );
}

interface FindingDialogProps {
  finding: Finding;
  onClose(): void;
}

interface NoteDialogProps extends FindingDialogProps {
  kind: NoteKind;
  onDone(receipts: Receipt[]): void;
}

export function NoteDialog({ kind, finding, onDone, onClose }: NoteDialogProps): ReactNode {
  const t = useWords();
  return (
    <RequestDialog
      title={t(kind === 'comment' ? 'findings.addComment' : `findings.action.${kind}`)}
      submitLabel={kind === 'comment' ? undefined : t(`findings.action.${kind}`)}
      intentsOf={(field, photos) => [noteIntent(kind, finding, { note: field('note'), photos })]}
      onDone={onDone}
      onClose={onClose}
    >
      {kind === 'close' && <LiveOrdersWarning findingIds={[finding.id]} />}
      <TextArea
        label={t(NOTE_LABELS[kind])}
        name="note"
        required
        maxLength={MAX_NOTE_LENGTH}
        data-autofocus
      />
      <PhotosField />
    </RequestDialog>
  );
}

export function AssignDialog({ finding: current, onClose }: FindingDialogProps): ReactNode {
  const t = useWords();
  const operators = useApi(listOperators, undefined, { still: true }).data ?? [];
  const listId = useId();
  // Only what is changed in the form is sent, so a severity raised meanwhile is not put back.
  const [shown] = useState(current);

  function intentsOf(field: Fields): Intent[] {
    const finding = findingRef(shown);
    const assignee = field('assignee') || null;
    const severity = field('severity') as Severity;
    const intents: Intent[] = [];
    if (assignee !== (shown.assignee ?? null)) {
      intents.push({ kind: 'finding.assign', body: { finding, assignee } });
    }
    if (severity !== shown.severity) {
      intents.push({ kind: 'finding.rate', body: { finding, severity } });
    }
    return intents;
  }

  return (
    <RequestDialog title={t('findings.edit')} intentsOf={intentsOf} onClose={onClose}>
      <Input
        label={t('findings.assignee')}
        hint={t('findings.assigneeHint')}
        name="assignee"
        list={listId}
        maxLength={100}
        defaultValue={shown.assignee}
        data-autofocus
      />
      <datalist id={listId}>
        {operators.map(({ id, name, disabled }) => !disabled && <option key={id} value={name} />)}
      </datalist>
      <SeverityField value={shown.severity} />
    </RequestDialog>
  );
}
