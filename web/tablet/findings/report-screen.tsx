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

export default function ReportScreen(): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const [draft, set] = useDraft('report', BLANK);
  const title = tidied(draft.title);
  const place = tidied(draft.place) || undefined;

  return (
    <Page title={t('findings.report')} back="/findings">
      <NoteForm
        draftNames={['report/note', 'report']}
        label={t('findings.details')}
        submitLabel={t('common.save')}
        intentOf={(remarks) =>
          title
            ? { kind: 'finding.report', body: { ...draft, title, place, ...remarks } }
            : undefined
        }
        onSaved={({ entries: [entry] }) =>
          navigate(`/findings/${entry?.request.requestId}`, { replace: true })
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
          value={draft.place}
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
