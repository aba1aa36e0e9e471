import { type FormEvent, type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { enrolDevice } from '../../../shared/devices/api.ts';
import { call } from '../../api/call.ts';
import { saveEnrolment } from '../../store/start-afresh.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Doorway } from '../../ui/doorway.tsx';
import { useErrorText } from '../../ui/error-text.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useRuntime, useSelected } from '../context.ts';
import { signOut } from './session.ts';

/** Kept outside IndexedDB, which a browser may clear by itself. */
const ENROLLED_AS = 'enrolledAs';

/** Only Apple's browsers have `standalone`, and a Mac has no touch screen. */
function isUninstalledOnIpad(): boolean {
  return 'standalone' in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
}

function InstallFirst({ code, onAnyway }: { code: string; onAnyway(): void }): ReactNode {
  const t = useWords();
  return (
    <Doorway title={t('enrol.installTitle')}>
      <p>{t('enrol.installWhy')}</p>
      <ol className="steps">
        <li>{t('enrol.installShare')}</li>
        <li>{t('enrol.installOpen')}</li>
        <li>{t(code ? 'enrol.installCode' : 'enrol.installEnrol', { code })}</li>
      </ol>
      <Button onClick={onAnyway}>{t('enrol.anyway')}</Button>
    </Doorway>
  );
}

function EnrolForm({ linkCode }: { linkCode: string }): ReactNode {
  const t = useWords();
  const errorText = useErrorText();
  const { store, mirror, sync } = useRuntime();
  const [, navigate] = useLocation();
  const enrolledAs = useSelected((mirror) => mirror.link?.name);
  const waiting = useSelected((mirror) => waitingWork(mirror).count);
  const [formerName] = useState(() => enrolledAs ?? localStorage.getItem(ENROLLED_AS));
  const [mark] = useState(() => crypto.randomUUID().slice(0, 4).toUpperCase());
  const [code, setCode] = useState(linkCode);
  const [typedName, setName] = useState<string>();
  const name = typedName ?? formerName ?? t('enrol.defaultName', { mark });
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function enrol(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    try {
      const { token, siteId, lostSiteId = siteId } = mirror.current().link ?? {};
      const body = {
        // The whole link may have been pasted.
        code: code.slice(code.indexOf('#') + 1).trim(),
        name,
        formerToken: token,
        formerSiteId: lostSiteId,
      };
      await saveEnrolment(store, await call(enrolDevice, { body }));
    } catch (failure) {
      setError(failure);
      setBusy(false);
      return;
    }
    await signOut(store);
    await mirror.settled();
    sync.now();
    navigate('/', { replace: true });
    localStorage.setItem(ENROLLED_AS, name);
  }

  return (
    <Doorway title={t(enrolledAs ? 'enrol.titleAgain' : 'enrol.title')}>
      {enrolledAs && (
        <Notice>
          {t('enrol.again', { name: enrolledAs })}{' '}
          {waiting > 0 && t('enrol.waiting', { count: waiting })}
        </Notice>
      )}
      {!enrolledAs && formerName && (
        <Notice tone="alarm">{t('enrol.wiped', { name: formerName })}</Notice>
      )}
      <form className="stack" onSubmit={enrol}>
        <Input
          label={t('enrol.code')}
          hint={t('enrol.codeHint')}
          required
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          value={code}
          onChange={(event) => setCode(event.target.value)}
        />
        <Input
          label={t('enrol.name')}
          hint={t('enrol.nameHint')}
          required
          maxLength={100}
          pattern=".*\S.*"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button look="primary" type="submit" disabled={busy}>
          {t('enrol.enrol')}
        </Button>
        {error !== undefined && !busy && (
          <Notice tone="alarm">
            {error instanceof DOMException ? t('enrol.notStored') : errorText(error)}
          </Notice>
        )}
        {enrolledAs && <LinkButton href="/">{t('common.back')}</LinkButton>}
      </form>
      {!formerName && <p className="muted">{t('enrol.usedBefore')}</p>}
    </Doorway>
  );
}

export default function Enrol(): ReactNode {
  const code = useLocationProperty(() => location.hash.slice(1));
  const [installFirst, setInstallFirst] = useState(isUninstalledOnIpad);
  if (installFirst) return <InstallFirst code={code} onAnyway={() => setInstallFirst(false)} />;
  return <EnrolForm key={code} linkCode={code} />;
}
