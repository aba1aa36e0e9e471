import type { ReactNode } from 'react';
import type { Session } from '../../../shared/access/api.ts';
import { Doorway } from '../../ui/doorway.tsx';
import { useWords } from '../../ui/words.ts';
import { ShowSamples } from '../sites/sample.tsx';
import { SignOutButton } from './sign-out.tsx';

export function NoSite({ session }: { session: Session }): ReactNode {
  const t = useWords();
  return (
    <Doorway title={t('menu.noSite')}>
      <p>{t('menu.askAdmin')}</p>
      <p className="muted">{session.user.email}</p>
      <div className="row">
        <ShowSamples />
        <SignOutButton />
      </div>
    </Doorway>
  );
}
