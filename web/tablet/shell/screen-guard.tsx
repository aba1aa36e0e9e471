import { Component, type ReactNode } from 'react';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { Page } from './page.tsx';

function Broken(): ReactNode {
  const t = useWords();
  return (
    <Page title={t('screenFailed.title')} back="/">
      <Notice tone="warn">{t('screenFailed.safe')}</Notice>
      <div className="row">
        <Button look="primary" onClick={() => location.reload()}>
          {t('screenFailed.reload')}
        </Button>
        <LinkButton href="/outbox">{t('screenFailed.outbox')}</LinkButton>
      </div>
    </Page>
  );
}

type Props = { path: string; children: ReactNode };

/** A screen that fails takes neither the banner nor the other screens with it. */
export class ScreenGuard extends Component<Props, { broken: boolean }> {
  override state = { broken: false };

  static getDerivedStateFromError(): { broken: boolean } {
    return { broken: true };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override componentDidUpdate(before: Props): void {
    if (this.state.broken && before.path !== this.props.path) this.setState({ broken: false });
  }

  override render(): ReactNode {
    return this.state.broken ? <Broken /> : this.props.children;
  }
}
