import { type ReactNode, useState } from 'react';
import {
  CHANNEL_KINDS,
  type Channel,
  type ChannelKind,
  kindsTold,
  type Subscription,
  takesCritical,
  USUAL_KINDS,
} from '../../../shared/alerts/channel.ts';
import { URGENCIES, type Urgency } from '../../../shared/inbox/need.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { Button } from '../../ui/button.tsx';
import { Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FieldGroup, type Fields } from '../shell/form.tsx';
import { LanguageOptions, Options } from '../shell/options.tsx';

/** People get remarks with their findings and notes. */
const FOR_PROGRAMS: ChannelKind[] = ['finding.sent', 'finding.remarked'];

export function contentFrom(field: Fields, all: FormData): Subscription {
  return {
    kinds: all.getAll('kinds') as ChannelKind[],
    language: field('language') as Language,
    lowestSeverity: field('lowestSeverity') as Urgency,
  };
}

/** What a channel or a subscription is sent. */
export function ContentFields({
  type,
  current,
}: {
  type: Channel['target']['type'];
  current?: Partial<Channel>;
}): ReactNode {
  const t = useWords();
  // The box starts as things are, so that unticking findings does not silence critical answers.
  const [kinds, setKinds] = useState<readonly ChannelKind[]>(
    current?.kinds ? kindsTold(current.kinds) : USUAL_KINDS,
  );
  const offered = CHANNEL_KINDS.filter((kind) => type === 'plain' || !FOR_PROGRAMS.includes(kind));
  const toggle = (kind: ChannelKind): void =>
    setKinds(kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind]);
  return (
    <>
      <FieldGroup legend={t('channels.kinds')}>
        <div className="row">
          {offered.map((kind) => (
            <Tick
              key={kind}
              ref={(box) => box?.setCustomValidity(kinds.length > 0 ? '' : t('channels.noKinds'))}
              label={t(`channels.kind.${kind}`)}
              name="kinds"
              value={kind}
              checked={kinds.includes(kind)}
              onChange={() => toggle(kind)}
            />
          ))}
          <Button onClick={() => setKinds(['finding.escalated'])}>
            {t('channels.onlyEscalations')}
          </Button>
          {type === 'plain' && (
            <Button onClick={() => setKinds(['finding.sent'])}>{t('channels.onlyCmms')}</Button>
          )}
        </div>
        {!kinds.includes('answer.critical') && takesCritical(kinds) && (
          <p className="muted">{t('channels.criticalWithFindings')}</p>
        )}
      </FieldGroup>
      <div className="field-pair">
        <Select
          label={t('trail.field.lowestSeverity')}
          hint={t('channels.lowestHint')}
          name="lowestSeverity"
          defaultValue={current?.lowestSeverity}
        >
          <Options of={URGENCIES} text={(each) => t(`severity.level.${each}`)} />
        </Select>
        <Select
          label={t('channels.language')}
          name="language"
          defaultValue={current?.language ?? t.language}
        >
          <LanguageOptions />
        </Select>
      </div>
    </>
  );
}
