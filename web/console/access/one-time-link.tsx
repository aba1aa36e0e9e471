import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import type { checkSetupLink } from '../../../shared/access/api.ts';
import type { checkPasswordLink } from '../../../shared/members/api.ts';
import { call } from '../../api/call.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { Loaded } from '../shell/loaded.tsx';

interface LinkProps {
  check: typeof checkPasswordLink | typeof checkSetupLink;
  /** How to get a new link. */
  advice: string;
  children: ReactNode;
}

/** Shows a link's form only if the link works, so that nobody fills it in for nothing. */
export function OneTimeLink({ check, advice, children }: LinkProps): ReactNode {
  const t = useWords();
  const token = useLocationProperty(() => location.hash.slice(1, 101));
  const query = useQuery({
    queryKey: [check.path, token],
    queryFn: () => call(check, { body: { token } }),
    // Asked once: using the link ends it, and that is no news to whoever used it.
    staleTime: 'static',
    gcTime: 0,
  });
  const ended = (
    <>
      <Notice tone="alarm">
        {t('problem.wrong_link')} {advice}
      </Notice>
      <LinkButton look="primary" href="/">
        {t('account.signIn')}
      </LinkButton>
    </>
  );
  return <Loaded query={query}>{({ works }) => (works ? children : ended)}</Loaded>;
}
