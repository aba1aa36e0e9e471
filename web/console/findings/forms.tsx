import { type ReactNode, useState } from 'react';
import {
  type Finding,
  findingAsSeen,
  SEVERITIES,
  type Severity,
} from '../../../shared/findings/finding.ts';
import { MAX_NOTE_LENGTH } from '../../../shared/findings/kinds.ts';
import { MAX_WORK_ORDER_LENGTH } from '../../../shared/findings/work-kinds.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { MAX_ADDRESS_LENGTH, webAddress } from '../../../shared/web-address.ts';
import { Input, Select, TextArea } from '../../ui/field.tsx';
import { NOTE_LABELS, type NoteKind, noteIntent } from '../../ui/findings/note-intent.ts';
import { useWords } from '../../ui/words.ts';
import { PhotosField } from '../photos/photos-field.tsx';
import { RequestDialog } from '../shell/dialogs.tsx';
import { FILLED, type Fields } from '../shell/form.tsx';
import { Options } from '../shell/options.tsx';
import { LiveOrdersWarning } from '../tasks/warnings.tsx';

export function SeverityField({ value }: { value: Severity }): ReactNode {
  const t = useWords();
  return (
    <Select label={t('findings.severity')} name="severity" defaultValue={value}>
      <Options of={SEVERITIES} text={(severity) => t(`severity.level.${severity}`)} />
    </Select>
  );
}

interface FindingDialogProps {
  finding: Finding;
  onClose(): void;
}

interface NoteDialogProps {
  kind: NoteKind;
  findings: Finding[];
  onClose(): void;
  onDone(receipts: Receipt[]): void;
}

/** Only closing is offered for several findings at once. */
export function NoteDialog({ kind, findings, onDone, onClose }: NoteDialogProps): ReactNode {
  const t = useWords();
  // The dialog hides the page, so what arrives while it is open has not been seen.
  const [shown] = useState(findings);
  const label =
    shown.length > 1
      ? t('findings.closeMany', { count: shown.length })
      : t(kind === 'comment' ? 'findings.addComment' : `findings.action.${kind}`);
  return (
    <RequestDialog
      title={label}
      submitLabel={kind === 'comment' ? undefined : label}
      intentsOf={(field, photos) =>
        shown.map((finding) => noteIntent(kind, finding, { note: field('note'), photos }))
      }
      onDone={onDone}
      onClose={onClose}
    >
      {kind === 'close' && <LiveOrdersWarning findingIds={shown.map(({ id }) => id)} />}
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

export function RateDialog({ finding, onClose }: FindingDialogProps): ReactNode {
  const [shown] = useState(finding);
  // Nothing is sent for no change, so a severity that was raised meanwhile is not put back.
  function intentsOf(field: Fields): Intent[] {
    const severity = field('severity') as Severity;
    if (severity === shown.severity) return [];
    return [{ kind: 'finding.rate', body: { ...findingAsSeen(shown), severity } }];
  }
  return (
    <RequestDialog title={useWords()('findings.rate')} intentsOf={intentsOf} onClose={onClose}>
      <SeverityField value={shown.severity} />
    </RequestDialog>
  );
}

export function WorkOrderDialog({ finding, onClose }: FindingDialogProps): ReactNode {
  const t = useWords();
  const [shown] = useState(finding);
  const [url, setUrl] = useState(shown.workOrder?.url ?? '');
  const isUsable = !url || webAddress.safeParse(url).success;

  // Nothing is sent for no change, so a number that the CMMS set meanwhile stays.
  function intentsOf(field: Fields): Intent[] {
    const number = field('number');
    const workOrder = number ? { number, url: url || undefined } : null;
    if (canonicalJson(workOrder) === canonicalJson(shown.workOrder)) return [];
    return [{ kind: 'finding.link', body: { ...findingAsSeen(shown), workOrder } }];
  }

  return (
    <RequestDialog title={t('findings.workOrder')} intentsOf={intentsOf} onClose={onClose}>
      <Input
        label={t('findings.workOrderNumber')}
        name="number"
        defaultValue={shown.workOrder?.number}
        maxLength={MAX_WORK_ORDER_LENGTH}
        autoComplete="off"
        data-autofocus
        {...(url && FILLED)}
      />
      <Input
        ref={(box) => box?.setCustomValidity(isUsable ? '' : t('findings.notWebAddress'))}
        label={t('findings.workOrderLink')}
        type="url"
        placeholder="https://"
        maxLength={MAX_ADDRESS_LENGTH}
        value={url}
        onChange={({ target }) => setUrl(target.value.trim())}
      />
    </RequestDialog>
  );
}
