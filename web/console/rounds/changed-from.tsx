import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../shared/answers/answer.ts';
import { getAnswerHistory } from '../../../shared/answers/api.ts';
import { checkAsAnswered, versionsIn } from '../../../shared/answers/as-answered.ts';
import { earlierValues } from '../../../shared/answers/earlier-values.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { call } from '../../api/call.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';

interface ChangedFromProps extends Pick<RoundRecord, 'checklists'> {
  answer: Answer;
  check: Check;
}

/** What an answer said before. Its history is fetched once for each change, and is not polled. */
export function ChangedFrom({ answer, check, checklists }: ChangedFromProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const params = { siteId: useSite().id, roundId: answer.roundId, checkId: answer.checkId };
  const { data: history = [] } = useQuery({
    queryKey: [getAnswerHistory.path, params, answer.replaced.length],
    queryFn: () => call(getAnswerHistory, { params }),
    refetchOnWindowFocus: false,
  });
  const confirms = history.map(({ confirm }) => confirm);
  const values = earlierValues(answer, confirms).map((each) =>
    valueText(each.value, checkAsAnswered(versionsIn({ checklists }), check, each), each.decimals),
  );
  if (values.length === 0) return null;
  return (
    <span className="changed-from">
      <Badge icon={History}>{t('rounds.changedFrom', { values: values.join(' → ') })}</Badge>
    </span>
  );
}
