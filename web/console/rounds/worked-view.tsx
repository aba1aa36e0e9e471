import { Calculator } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { isFaulty, type Lack, lackText } from '../../../shared/checklists/formulas/lack.ts';
import { equationAt } from '../../../shared/checklists/formulas/text.ts';
import type { Line } from '../../../shared/rounds/lines.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { ConfirmValue } from './confirm-view.tsx';

export function LackWord({ lack }: { lack: Lack }): ReactNode {
  const text = lackText(lack, useWords());
  if (!isFaulty(lack)) return <span className="muted">{text}</span>;
  return (
    <Badge tone="warn" icon={Calculator}>
      {text}
    </Badge>
  );
}

function Value({ line: { check, answer, worked } }: { line: Line }): ReactNode {
  const confirm = answer?.standing.at(-1);
  if (worked?.lack) return <LackWord lack={worked.lack} />;
  return confirm && <ConfirmValue confirm={confirm} check={check} />;
}

interface CalculatedProps {
  line: Line;
  lines: Line[];
  onOpen(checkId?: string): void;
}

/** A calculated reading has no history of its own, and is corrected through its inputs. */
export function CalculatedDialog({ line, lines, onOpen }: CalculatedProps): ReactNode {
  const t = useWords();
  const inputs = lines.filter(({ check }) => line.worked?.sourceIds.includes(check.id));
  return (
    <Dialog title={checkName(line.check)} onClose={() => onOpen()}>
      <p className="muted typed">{equationAt(line.worked ?? line)}</p>
      <Value line={line} />
      <p>{t('round.correctInput')}</p>
      {inputs.map((input) => (
        <div key={input.check.id} className="row spread">
          <Button onClick={() => onOpen(input.check.id)}>{checkName(input.check)}</Button>
          <Value line={input} />
        </div>
      ))}
    </Dialog>
  );
}
