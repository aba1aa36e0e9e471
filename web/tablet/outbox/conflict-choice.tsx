import { type ReactNode, useRef } from 'react';
import { type Confirm, observationOf } from '../../../shared/answers/answer.ts';
import { checkAsAnswered, type VersionOf } from '../../../shared/answers/as-answered.ts';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import { valueCredits } from '../../../shared/answers/credits.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Contributions } from '../../ui/contributions.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { roundRef } from '../../view/rounds.ts';
import { useAuthor, useRecord, useRuntime } from '../context.ts';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { shownVersion } from '../shown-version.ts';
import { useSaving } from '../use-saving.tsx';
import './conflict.css';

const SHORT_VALUE = 24;

/** One of the answers to choose from, with the confirms behind it, oldest first. */
interface Side {
  value: Value;
  confirms: Confirm[];
}

function authorOf({ confirms }: Side): string | undefined {
  return valueCredits(confirms).map(authorName).at(-1);
}

/** The shortest way to name a side that fits no other. */
function whose(
  side: Side,
  sides: Side[],
  operatorId: string,
): 'mine' | 'theirs' | 'named' | 'this' {
  const isMine = ({ confirms }: Side): boolean =>
    valueCredits(confirms).some(({ by }) => by.id === operatorId);
  const mine = sides.filter(isMine);
  if (isMine(side)) return mine.length === 1 ? 'mine' : 'this';
  if (mine.length > 0 && sides.length - mine.length === 1) return 'theirs';
  const namesakes = sides.filter((other) => authorOf(other) === authorOf(side));
  return namesakes.length === 1 ? 'named' : 'this';
}

interface ConflictChoiceProps {
  round: RoundRef;
  check: Check;
  view: AnswerView;
  finished: boolean;
}

/** Every answer in a conflict. Choosing one is an ordinary confirm that has seen them all (S6). */
export function ConflictChoice({ round, check, view, finished }: ConflictChoiceProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const record = useRecord();
  const { mirror } = useRuntime();
  const { operatorId } = useAuthor();
  const { notSaved, attempt } = useSaving();
  /** The conflict that a choice is being saved for. A second tap on it is no second choice. */
  const settling = useRef<AnswerView>(undefined);
  if (view.conflicts.length === 0) return null;

  const sides: Side[] = [
    { value: view.value, confirms: view.confirms },
    ...view.conflicts.map((confirm) => ({ value: confirm.value, confirms: [confirm] })),
  ];

  const versionOf: VersionOf = (version) =>
    shownVersion(mirror.current(), t.language, round.checklistId, version);

  function textOf({ value, confirms }: Side): string {
    const confirm = confirms.at(-1);
    return valueText(value, checkAsAnswered(versionOf, check, confirm), confirm?.decimals);
  }

  async function choose(side: Side): Promise<void> {
    if (settling.current?.seen.join() === view.seen.join()) return;
    settling.current = view;
    // An answer may fit, and have the unit of, only the version that it was made on (S8).
    const madeOn = versionOf(side.confirms.at(-1)?.checklistVersion ?? round.checklistVersion);
    const body = {
      ...observationOf(side.value, side.confirms),
      round: madeOn ? roundRef(round.id, madeOn, round.window) : round,
      checkId: check.id,
      seen: view.seen,
      reason: finished ? t('conflict.reason') : undefined,
    };
    const result = await attempt(record([{ kind: 'confirm', body }]));
    if (!result.saved) settling.current = undefined;
  }

  return (
    <div className="stack">
      <p>{t('conflict.title')}</p>
      <ul className="tiles conflict-sides">
        {sides.map((side, index) => {
          const label =
            `${index === 0 ? 'keep' : 'use'}_${whose(side, sides, operatorId)}` as const;
          return (
            <li key={side.confirms[0]?.requestId ?? index} className="card stack">
              <div className="stack tight grow">
                <span className="muted">
                  {t(index === 0 ? 'term.onRecord' : 'conflict.notApplied')}
                </span>
                <strong className="typed">{textOf(side)}</strong>
                <Contributions contributions={contributionsOf(side.confirms)} Photo={Thumbnail} />
              </div>
              <Button onClick={() => choose(side)}>
                {t(`conflict.choose.${label}`, { name: authorOf(side) })}
                {/* On a phone, the button may be all of its card that is in view. */}
                {textOf(side).length <= SHORT_VALUE && <span aria-hidden>({textOf(side)})</span>}
              </Button>
            </li>
          );
        })}
      </ul>
      {notSaved}
    </div>
  );
}
