import type { ReactNode } from 'react';
import type { SiteSettings } from '../../../shared/sites/api.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED } from '../shell/form.tsx';

/** The fields `siteName` and `timeZone`. */
export function SiteFields({ site }: { site?: SiteSettings }): ReactNode {
  const t = useWords();
  const current = site?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([current, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <>
      <Input
        label={t('site.name')}
        name="siteName"
        {...FILLED}
        maxLength={100}
        defaultValue={site?.name}
      />
      <Select label={t('site.timeZone')} name="timeZone" defaultValue={current}>
        {[...zones].sort().map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </Select>
    </>
  );
}
