import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { SEVERITIES, type Severity } from '../../../shared/findings/finding.ts';
import { tidied } from '../../../shared/text.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { Page } from '../shell/page.tsx';
import { useDraft } from '../use-draft.ts';
import { NoteForm } from './note-form.tsx';
import './findings.css';

const BLANK = { title: '', place: '', severity: 'medium' as Severity };

interface ReportProps {
  /** The equipment from whose page it is reported. */
  on?: { id: string; name: string | undefined };
}

export default function ReportScreen({ on }: ReportProps): ReactNode {
  const t = useWords();
  const [address, navigate] = useLocation();
  // A form's draft has the name of its address.
  const name = on ? address.slice(1) : 'report';
  const [draft, set] = useDraft(name, BLANK);
  const title = tidied(draft.title);
  const place = on?.name ?? (tidied(draft.place) || undefined);

  return (
    <Page title={t('findings.report')} back="/findings">
      <NoteForm
        draftNames={[`${name}/note`, name]}
        label={t('findings.details')}
        submitLabel={t('common.save')}
        intentOf={(remarks) =>
          title
            ? {
                kind: 'finding.report',
                body: { ...draft, title, place, equipmentId: on?.id, ...remarks },
              }
            : undefined
        }
        onSaved={({ entries: [entry] }) =>
          navigate(`/findings/${entry?.request.requestId}`, { replace: true, state: history.state })
        }
      >
        <Input
          label={t('findings.whatIsWrong')}
          required
          maxLength={200}
          value={draft.title}
          onChange={({ target }) => set({ title: target.value })}
        />
        <Input
          label={t('findings.place')}
          maxLength={200}
          readOnly={on?.name !== undefined}
          value={on?.name ?? draft.place}
          onChange={({ target }) => set({ place: target.value })}
        />
        <fieldset className="severities">
          <legend>{t('findings.severity')}</legend>
          {SEVERITIES.map((severity) => (
            <Tick
              key={severity}
              type="radio"
              name="severity"
              label={t(`severity.level.${severity}`)}
              checked={draft.severity === severity}
              onChange={() => set({ severity })}
            />
          ))}
        </fieldset>
      </NoteForm>
    </Page>
  );
}
