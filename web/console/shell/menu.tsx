import { CircleUserRound, Ellipsis } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { Link } from 'wouter';
import type { Session } from '../../../shared/access/api.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { useWords } from '../../ui/words.ts';
import { SignOutButton } from '../access/sign-out.tsx';
import { InboxCount } from './inbox-count.tsx';
import { AllowedPages, type ConsolePage, PLACES } from './places.ts';

interface MenuProps {
  user: Session['user'];
  open: ConsolePage | undefined;
}

const FOLDED = PLACES.filter((place) => 'folded' in place);

/** On a phone it also holds the places that the bar has no room for. */
function AccountMenu({ user, onClose }: Pick<MenuProps, 'user'> & { onClose(): void }): ReactNode {
  const t = useWords();
  const pages = useContext(AllowedPages).filter(({ place }) => place === 'account');
  return (
    <Dialog title={user.name} className="account-menu" onClose={onClose}>
      <div className="menu-list phone-only">
        {FOLDED.map(({ path, icon: Icon, label }) => (
          <Link key={path} href={path} onClick={onClose}>
            <Icon aria-hidden />
            {t(label)}
          </Link>
        ))}
      </div>
      <div className="menu-list">
        {pages.map(
          ({ path, entry }) =>
            entry && (
              <Link key={path} href={path} onClick={onClose}>
                <entry.icon aria-hidden />
                {t(entry.label)}
              </Link>
            ),
        )}
        <LanguagePicker />
        <SignOutButton />
      </div>
    </Dialog>
  );
}

/** Down the side of a wide screen, and along the bottom of a phone's. */
export function Menu({ user, open }: MenuProps): ReactNode {
  const t = useWords();
  const [isAccountOpen, setAccountOpen] = useState(false);
  const opener = { 'aria-haspopup': 'dialog', onClick: () => setAccountOpen(true) } as const;
  const isFolded = open?.place === 'account' || FOLDED.some(({ id }) => id === open?.place);
  return (
    <>
      <nav className="places menu-list" aria-label={t('menu.title')}>
        {PLACES.map((place) => (
          <Link
            key={place.id}
            href={place.path}
            className={'folded' in place ? 'wide-only' : undefined}
            aria-current={place.id === open?.place || undefined}
          >
            <place.icon aria-hidden />
            <span className="place-name">{t(place.label)}</span>
            {place.id === 'inbox' && <InboxCount />}
          </Link>
        ))}
        <button type="button" className="phone-only" aria-current={isFolded} {...opener}>
          <Ellipsis aria-hidden />
          <span className="place-name">{t('menu.more')}</span>
        </button>
        <button
          type="button"
          className="account wide-only"
          aria-label={t('common.labelled', { label: t('menu.account'), text: user.name })}
          {...opener}
        >
          <CircleUserRound aria-hidden />
          <span className="place-name">{user.name}</span>
        </button>
      </nav>
      {isAccountOpen && <AccountMenu user={user} onClose={() => setAccountOpen(false)} />}
    </>
  );
}
