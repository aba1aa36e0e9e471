import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { tagText } from '../../../shared/checklists/tag.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { useChecklistId, useLatestVersion } from './queries.ts';
import './checklists.css';

/** 38 mm on paper. */
const CODE_PX = 144;

function Tags({ checklist: { id, title, sections } }: { checklist: ChecklistVersion }): ReactNode {
  const t = useWords();
  const site = useSite();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const count = sections.filter((section) => !leftOut.includes(section.id)).length;
  return (
    <>
      <div className="stack screen-only">
        <Heading title={`${t('tags.title')} · ${title}`} lead={t('tags.lead')}>
          <LinkButton href={`/checklists/${id}`}>{t('common.back')}</LinkButton>
          <Button look="primary" icon={Printer} disabled={count === 0} onClick={() => print()}>
            {t('tags.print', { count })}
          </Button>
        </Heading>
        <Tick
          label={t('tags.all')}
          checked={count === sections.length}
          onChange={({ target }) =>
            setLeftOut(target.checked ? [] : sections.map((section) => section.id))
          }
        />
      </div>
      <ul className="tag-sheet">
        {sections.map((section) => (
          <li key={section.id} className={leftOut.includes(section.id) ? 'screen-only' : undefined}>
            <QrCode
              text={tagText(section.id)}
              label={t('tags.tag', { title: section.title })}
              size={CODE_PX}
            />
            <div className="stack tight grow">
              <strong>{section.title}</strong>
              <span className="muted small">{title}</span>
              <span className="muted small">{site.name}</span>
            </div>
            <input
              type="checkbox"
              className="screen-only pick"
              aria-label={t('tags.include', { title: section.title })}
              checked={!leftOut.includes(section.id)}
              onChange={({ target }) =>
                setLeftOut(
                  target.checked
                    ? leftOut.filter((each) => each !== section.id)
                    : [...leftOut, section.id],
                )
              }
            />
          </li>
        ))}
      </ul>
    </>
  );
}

export default function TagsPage(): ReactNode {
  const query = useLatestVersion(useChecklistId());
  return <Loaded query={query}>{(checklist) => <Tags checklist={checklist} />}</Loaded>;
}
