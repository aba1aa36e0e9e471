import { ArrowLeft } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';

/** The history state of a page that has several ways in. Its Back returns to the one that was taken. */
export const RETURNS = { returns: true };

function retrace(event: MouseEvent): void {
  if (!history.state?.returns) return;
  event.preventDefault();
  history.back();
}

interface PageProps {
  title: string;
  /** Where the back button leads. The home screen has none. */
  back?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, back, actions, children }: PageProps): ReactNode {
  const t = useWords();
  return (
    <main className="page">
      <div className="stack loose">
        <div className="row page-head">
          {back && (
            <LinkButton
              href={back}
              icon={ArrowLeft}
              onClick={retrace}
              aria-label={t('common.back')}
            />
          )}
          <h1 className="grow">{title}</h1>
          {actions}
        </div>
        {children}
      </div>
    </main>
  );
}
