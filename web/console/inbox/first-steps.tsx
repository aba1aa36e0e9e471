import { Circle, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { listDevices } from '../../../shared/devices/api.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { listNeeds } from '../../../shared/restores/api.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSession } from '../access/use-session.ts';
import { useApi, useMay, useSite } from '../api.ts';

export function FirstSteps(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const steps = [
    { page: 'checklists', count: useApi(listChecklists).data?.length },
    { page: 'operators', count: useApi(listOperators).data?.length },
    { page: 'tablets', count: useApi(listDevices).data?.length },
  ] as const;
  const isSample = useSite().sample;
  const sample = useSession().data?.sites.find((site) => site.sample);
  // Tablets are bringing a lost site's operators and checklists, and adding them would double them.
  const isRecovering = useApi(listNeeds).data?.some(({ offered, refused }) => offered && !refused);
  if (!mayAct || isSample || isRecovering || !steps.some(({ count }) => count === 0)) return null;

  return (
    <section className="card stack">
      <h2>{t('firstSteps.title')}</h2>
      <ol className="stack">
        {steps.map(({ page, count }) => (
          <li key={page} className="row">
            <Link href={`/${page}`}>{t(`firstSteps.step.${page}`)}</Link>
            <Badge tone={count ? 'quiet' : 'info'} icon={count ? CircleCheck : Circle}>
              {t(count ? 'firstSteps.done' : 'firstSteps.toDo', { count })}
            </Badge>
          </li>
        ))}
      </ol>
      <p className="muted small">{t('firstSteps.recovering')}</p>
      {sample && <Link href={`~/console/sites/${sample.id}`}>{t('firstSteps.sample')}</Link>}
    </section>
  );
}
