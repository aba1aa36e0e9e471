import { type FormEvent, type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { enrolDevice } from '../../../shared/devices/api.ts';
import { call } from '../../api/call.ts';
import { saveEnrolment } from '../../store/link.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useCommonStrings } from '../../ui/common-strings.ts';
import { Doorway } from '../../ui/doorway.tsx';
import { useErrorText } from '../../ui/error-text.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { waitingWork } from '../../view/waiting.ts';
import { useRuntime, useSelected } from '../context.ts';
import { useEnrolStrings } from './enrol-strings.ts';
import { signOut } from './session.ts';

/** Kept outside IndexedDB, which a browser may clear by itself. */
const ENROLLED_AS = 'enrolledAs';

/** Only Apple's browsers have `standalone`, and a Mac has no touch screen. */
function isUninstalledOnIpad(): boolean {
  return 'standalone' in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
}

function InstallFirst({ code, onAnyway }: { code: string; onAnyway(): void }): ReactNode {
  const t = useEnrolStrings();
  return (
    <Doorway title={t('installTitle')}>
      <p>{t('installWhy')}</p>
      <ol className="steps">
        <li>{t('installShare')}</li>
        <li>{t('installOpen')}</li>
        <li>{t(code ? 'installCode' : 'installEnrol', { code })}</li>
      </ol>
      <Button onClick={onAnyway}>{t('anyway')}</Button>
    </Doorway>
  );
}

function EnrolForm({ linkCode }: { linkCode: string }): ReactNode {
  const t = useEnrolStrings();
  const back = useCommonStrings()('back');
  const errorText = useErrorText();
  const { store, mirror, sync } = useRuntime();
  const [, navigate] = useLocation();
  const enrolledAs = useSelected((mirror) => mirror.link?.name);
  const waiting = useSelected((mirror) => waitingWork(mirror).count);
  const [formerName] = useState(() => enrolledAs ?? localStorage.getItem(ENROLLED_AS));
  const [mark] = useState(() => crypto.randomUUID().slice(0, 4).toUpperCase());
  const [code, setCode] = useState(linkCode);
  const [typedName, setName] = useState<string>();
  const name = typedName ?? formerName ?? t('defaultName', { mark });
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function enrol(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    try {
      // The whole link may have been pasted.
      const body = {
        code: code.slice(code.indexOf('#') + 1).trim(),
        name,
        formerToken: mirror.current().link?.token,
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
    <Doorway title={t(enrolledAs ? 'titleAgain' : 'title')}>
      {enrolledAs && (
        <Notice>
          {t('again', { name: enrolledAs })} {waiting > 0 && t('waiting', { count: waiting })}
        </Notice>
      )}
      {!enrolledAs && formerName && (
        <Notice tone="alarm">{t('wiped', { name: formerName })}</Notice>
      )}
      <form className="stack" onSubmit={enrol}>
        <Input
          label={t('code')}
          hint={t('codeHint')}
          required
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          value={code}
          onChange={(event) => setCode(event.target.value)}
        />
        <Input
          label={t('name')}
          hint={t('nameHint')}
          required
          maxLength={100}
          pattern=".*\S.*"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button look="primary" type="submit" disabled={busy}>
          {t('enrol')}
        </Button>
        {error !== undefined && !busy && (
          <Notice tone="alarm">
            {error instanceof DOMException ? t('notStored') : errorText(error)}
          </Notice>
        )}
        {enrolledAs && <LinkButton href="/">{back}</LinkButton>}
      </form>
      {!formerName && <p className="muted">{t('usedBefore')}</p>}
    </Doorway>
  );
}

export default function Enrol(): ReactNode {
  const code = useLocationProperty(() => location.hash.slice(1));
  const [installFirst, setInstallFirst] = useState(isUninstalledOnIpad);
  if (installFirst) return <InstallFirst code={code} onAnyway={() => setInstallFirst(false)} />;
  return <EnrolForm key={code} linkCode={code} />;
}
