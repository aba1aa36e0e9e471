import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import { admitNeeds, listNeeds, type Need, refuseNeeds } from '../../../shared/restores/api.ts';
import { Badge } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { NameInput } from '../shell/form.tsx';

type Case = Need['type'] | 'lostOperator' | 'lostVersion';

function caseOf({ type, offered }: Need): Case {
  if (offered || type === 'kind') return type;
  return type === 'operator' ? 'lostOperator' : 'lostVersion';
}

function Decision({ need, name }: { need: Need; name: string }): ReactNode {
  const t = useWords();
  const { key, refused } = need;
  const which = caseOf(need);
  if (which === 'kind') return null;
  const effect = which === 'tablet' || which === 'lostVersion' ? which : 'row';
  return (
    <span className="row">
      <ActionButton
        label={t('needs.admit')}
        subject={name}
        endpoint={admitNeeds}
        inputOf={(field) => ({ body: { needs: [{ key, name: field('name') || undefined }] } })}
      >
        {which === 'lostOperator' && <NameInput label={t('needs.whoWasIt')} />}
        <p>{t(`needs.admitting.${effect}`)}</p>
      </ActionButton>
      {!refused && (
        <ActionButton
          label={t('needs.refuse')}
          subject={name}
          danger
          endpoint={refuseNeeds}
          inputOf={() => ({ body: { keys: [key] } })}
        >
          <p>{t(which === 'tablet' ? 'needs.refusingTablet' : 'needs.refusing')}</p>
        </ActionButton>
      )}
    </span>
  );
}

function NeedLine({ need }: { need: Need }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { title, version = 0, publishedAtMs, hasNamesake, tabletName, sinceMs, refused } = need;
  const which = caseOf(need);
  const name = t(`needs.name.${which}`, { title, version });
  const isLost = which === 'lostOperator' || which === 'lostVersion';
  const source = t(isLost ? 'needs.workSince' : 'needs.from', {
    tablet: tabletName,
    time: dateTime(sinceMs),
  });
  const published = publishedAtMs && t('needs.published', { time: dateTime(publishedAtMs) });
  return (
    <li className="row spread">
      <span className="stack tight">
        <span>
          <strong>{name}</strong> {refused && <Badge icon={Ban}>{t('needs.refused')}</Badge>}
        </span>
        <span className="muted small">
          {[isLost && title, published, source].filter(Boolean).join(' · ')}
        </span>
        {hasNamesake && <span className="small">{t('needs.namesake')}</span>}
      </span>
      {useMay('admin') && <Decision need={need} name={name} />}
    </li>
  );
}

/** What tablets' work waits for, and the admin's word that lets it in (R4, R5). */
export function NeedsCard({ withRefused }: { withRefused?: boolean }): ReactNode {
  const t = useWords();
  const isAdmin = useMay('admin');
  const needs = useApi(listNeeds).data?.filter(({ refused }) => withRefused || !refused) ?? [];
  if (needs.length === 0) return null;

  // A tablet may have been revoked, so each is let back in by itself.
  const offered = needs.filter((need) => need.offered && !need.refused && need.type !== 'tablet');
  return (
    <section className="card stack" aria-label={t('needs.title')}>
      <div className="row spread">
        <h2>{t('needs.title')}</h2>
        {isAdmin && offered.length > 1 && (
          <ActionButton
            label={t('needs.admitAll', { count: offered.length })}
            look="primary"
            submitLabel={t('needs.admit')}
            endpoint={admitNeeds}
            inputOf={() => ({ body: { needs: offered.map(({ key }) => ({ key })) } })}
          >
            <p>{t('needs.admitting.row')}</p>
          </ActionButton>
        )}
      </div>
      <p>
        {t('needs.lead')} {!isAdmin && t('needs.adminOnly')}
      </p>
      <ul className="stack">
        {needs.map((need) => (
          <NeedLine key={need.key} need={need} />
        ))}
      </ul>
    </section>
  );
}
