import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { type Checklist, listChecklists } from '../../../../shared/checklists/api.ts';
import type { ChecklistVersion } from '../../../../shared/checklists/checklist.ts';
import { localise } from '../../../../shared/checklists/localise.ts';
import { Select } from '../../../ui/field.tsx';
import { Empty } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { useApi } from '../../api.ts';
import { useVersion } from '../../checklists/queries.ts';
import { useAddress } from '../../shell/address.ts';
import { Loaded } from '../../shell/loaded.tsx';
import { Options, TitleOptions } from '../../shell/options.tsx';
import './paper.css';

interface ChosenProps {
  /** A paper may have been printed before the latest version was published. */
  anyVersion?: boolean;
  children(checklist: ChecklistVersion): ReactNode;
}

function Choice({
  all,
  chosen,
  anyVersion,
  children,
}: ChosenProps & { all: Checklist[]; chosen: Checklist }): ReactNode {
  const t = useWords();
  const [search, setSearch] = useSearchParams();
  const { go } = useAddress();
  const versions = Array.from(
    { length: chosen.latestVersion },
    (_, age) => chosen.latestVersion - age,
  );
  const version =
    versions.find((each) => String(each) === search.get('version')) ?? chosen.latestVersion;
  const query = useVersion(chosen.id, version);
  return (
    <>
      <div className="row screen-only">
        <Select
          label={t('term.checklist')}
          value={chosen.id}
          onChange={(event) => setSearch({ checklist: event.target.value }, { replace: true })}
        >
          <TitleOptions of={all} />
        </Select>
        {anyVersion && versions.length > 1 && (
          <Select
            label={t('paper.paperVersion')}
            value={version}
            onChange={({ target }) => go({ version: target.value })}
          >
            <Options of={versions} text={String} />
          </Select>
        )}
      </div>
      <Loaded query={query}>{(checklist) => children(localise(checklist, t.language))}</Loaded>
    </>
  );
}

/** The checklist that the URL names, or else the first, under the controls that change it. */
export function ChosenChecklist(props: ChosenProps): ReactNode {
  const t = useWords();
  const [search] = useSearchParams();
  return (
    <Loaded query={useApi(listChecklists, {}, { still: true })}>
      {(all) => {
        const chosen = all.find(({ id }) => id === search.get('checklist')) ?? all[0];
        if (chosen) return <Choice {...{ all, chosen, ...props }} />;
        return (
          <Empty title={t('checklists.empty')}>
            <Link href="/checklists">{t('firstSteps.step.checklists')}</Link>
          </Empty>
        );
      }}
    </Loaded>
  );
}
