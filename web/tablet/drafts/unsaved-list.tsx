import { PencilLine } from 'lucide-react';
import { type ReactNode, useState, useSyncExternalStore } from 'react';
import { useLocation } from 'wouter';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useMirror, useRuntime } from '../context.ts';
import { bookmarkOf, setBookmark } from '../rounds/bookmark.ts';
import { Folded } from '../rounds/folded.tsx';
import { Discard } from './ask-first.tsx';
import { describeDrafts, type Unsaved } from './describe.ts';
import { LeftBy } from './marks.tsx';

/** So that the form or the rounds below stay in view. */
const SHOWN_AT_FIRST = 3;

interface UnsavedListProps {
  /** The draft of the form that the list is in. */
  except?: string;
  /** Colleagues are named if they have a draft whose name starts with this. */
  colleaguesUnder?: string;
  /** Goes to something that is on this very screen, and tells whether it did. */
  goTo?(unsaved: Unsaved): boolean;
}

function Item({ unsaved, goTo }: { unsaved: Unsaved } & Pick<UnsavedListProps, 'goTo'>): ReactNode {
  const t = useWords();
  const { drafts } = useRuntime();
  const { operatorId } = useAuthor();
  const [, navigate] = useLocation();
  const { kind, names, subject, address, inRound, words, photoCount } = unsaved;
  const title = subject && kind === 'answer' ? [subject] : [t(`unsaved.kind.${kind}`), subject];
  const contents = [words, photoCount > 0 && t('count.photos', { count: photoCount })];

  function open(): void {
    if (goTo?.(unsaved)) return;
    const { roundId = '', checkId } = inRound ?? {};
    // A bookmark that is already there may hold a request for a note.
    if (checkId && bookmarkOf(drafts, roundId)?.checkId !== checkId)
      setBookmark(drafts, roundId, { checkId, step: 'answer' });
    navigate(address ?? '/');
  }

  function discard(): void {
    for (const name of names) drafts.set([operatorId, name], undefined);
  }

  return (
    <li className="row">
      <Button icon={PencilLine} className="unsaved-item" onClick={open}>
        <span className="stack tight">
          {title.filter(Boolean).join(' · ')}{' '}
          <span className="muted">{contents.filter(Boolean).join(' · ')}</span>
        </span>
      </Button>
      <Discard onConfirm={discard} />
    </li>
  );
}

/** All that the operator has not saved, each with the way back to it. */
export default function UnsavedList(props: UnsavedListProps): ReactNode {
  const { except, colleaguesUnder, goTo } = props;
  const t = useWords();
  const [showsAll, setShowsAll] = useState(false);
  const mirror = useMirror();
  const { drafts } = useRuntime();
  const { operatorId } = useAuthor();
  const all = useSyncExternalStore(drafts.subscribe, drafts.all).filter(
    (draft) => draft.name !== except && mirror.row('operator', draft.operatorId),
  );
  const own = describeDrafts(
    mirror,
    t,
    all.filter((draft) => draft.operatorId === operatorId),
  );
  const colleagues = new Set(
    all.flatMap(({ name, operatorId: id }) =>
      id !== operatorId && colleaguesUnder !== undefined && name.startsWith(colleaguesUnder)
        ? id
        : [],
    ),
  );

  if (own.length + colleagues.size === 0) return null;
  return (
    <section className="stack" aria-label={t('unsaved.notYet')}>
      {own.length > 0 && (
        <Folded warning={t('unsaved.count', { count: own.length })}>
          <ul className="stack">
            {own.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((unsaved) => (
              <Item key={unsaved.names[0]} unsaved={unsaved} goTo={goTo} />
            ))}
            {!showsAll && own.length > SHOWN_AT_FIRST && (
              <li>
                <Button look="quiet" onClick={() => setShowsAll(true)}>
                  {t('common.more')}
                </Button>
              </li>
            )}
          </ul>
        </Folded>
      )}
      {colleagues.size > 0 && (
        <p className="row">
          <LeftBy operatorIds={[...colleagues]} />
        </p>
      )}
    </section>
  );
}
