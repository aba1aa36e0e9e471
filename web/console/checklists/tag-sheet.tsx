import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import './checklists.css';

/** 38 mm on paper. */
const CODE_PX = 144;

export interface PrintedTag {
  /** What its QR code says. */
  text: string;
  title: string;
  /** Printed, so that it can be typed once the QR code is worn. */
  code?: string;
  where: string;
}

interface TagSheetProps {
  title: string;
  lead: string;
  back: string;
  allLabel: string;
  tags: PrintedTag[];
}

export function TagSheet({ title, lead, back, allLabel, tags }: TagSheetProps): ReactNode {
  const t = useWords();
  const site = useSite();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const count = tags.filter(({ text }) => !leftOut.includes(text)).length;
  return (
    <>
      <div className="stack screen-only">
        <Heading title={`${t('tags.title')} · ${title}`} lead={lead}>
          <LinkButton href={back}>{t('common.back')}</LinkButton>
          <Button look="primary" icon={Printer} disabled={count === 0} onClick={() => print()}>
            {t('tags.print', { count })}
          </Button>
        </Heading>
        <Tick
          label={allLabel}
          checked={count === tags.length}
          onChange={({ target }) => setLeftOut(target.checked ? [] : tags.map(({ text }) => text))}
        />
      </div>
      <ul className="tag-sheet">
        {tags.map(({ text, title, code, where }) => (
          <li key={text} className={leftOut.includes(text) ? 'screen-only' : undefined}>
            <QrCode text={text} label={t('tags.tag', { title })} size={CODE_PX} />
            <div className="stack tight grow">
              <strong>{title}</strong>
              {code && code !== title && <span>{code}</span>}
              <span className="muted small">{where}</span>
              <span className="muted small">{site.name}</span>
            </div>
            <input
              type="checkbox"
              className="screen-only pick"
              aria-label={t('tags.include', { title })}
              checked={!leftOut.includes(text)}
              onChange={({ target }) =>
                setLeftOut(
                  target.checked ? leftOut.filter((each) => each !== text) : [...leftOut, text],
                )
              }
            />
          </li>
        ))}
      </ul>
    </>
  );
}
