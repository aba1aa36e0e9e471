import { type ReactNode, useState } from 'react';
import type { Checklist } from '../../../../shared/checklists/api.ts';
import { contentOf } from '../../../../shared/checklists/checklist.ts';
import { useSite } from '../../api.ts';
import { Loaded } from '../../shell/loaded.tsx';
import { draftKey, type EditorDraft, readDraft } from '../drafts.ts';
import { useChecklist, useChecklistId, useVersion } from '../queries.ts';
import { Editor } from './editor.tsx';

const BLANK: EditorDraft = { basedOn: 0, content: { title: '', sections: [] } };

/** Opens on the kept draft, or else on the latest version, or else on a blank checklist. */
function Opened(props: { checklistId: string; checklist: Checklist | null }): ReactNode {
  const storageKey = draftKey(useSite().id, props.checklistId);
  const [basedOn] = useState(props.checklist?.latestVersion ?? 0);
  const [kept] = useState(() => readDraft(storageKey));
  const { data: base, error } = useVersion(props.checklistId, kept ? 0 : basedOn);
  const fresh = basedOn === 0 ? BLANK : base && { basedOn, content: contentOf(base) };
  return (
    <Loaded query={{ data: kept ?? fresh, error }}>
      {(initial) => <Editor {...props} {...{ storageKey, initial }} />}
    </Loaded>
  );
}

export default function EditorPage(): ReactNode {
  const checklistId = useChecklistId();
  return (
    <Loaded query={useChecklist(checklistId)}>
      {(checklist) => <Opened key={checklistId} {...{ checklistId, checklist }} />}
    </Loaded>
  );
}
