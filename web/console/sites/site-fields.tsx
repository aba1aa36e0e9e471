import type { ReactNode } from 'react';
import { isSameName } from '../../../shared/names.ts';
import type { SiteSettings } from '../../../shared/sites/api.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED } from '../shell/form.tsx';

interface SiteFieldsProps {
  site?: SiteSettings;
  /** The person's other sites, whose names this one may not take. */
  others?: SiteSettings[];
}

/** The fields `siteName` and `timeZone`. */
export function SiteFields({ site, others = [] }: SiteFieldsProps): ReactNode {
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
        onChange={({ target }) => {
          const other = others.find(({ name }) => isSameName(name, target.value));
          target.setCustomValidity(other ? t('site.nameTaken', { name: other.name }) : '');
        }}
      />
      <Select label={t('site.timeZone')} name="timeZone" defaultValue={current}>
        {[...zones].sort().map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </Select>
    </>
  );
}
