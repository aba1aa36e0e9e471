import { CalendarClock, Pencil, Printer, QrCode, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { listChecklistVersions } from '../../../shared/checklists/api.ts';
import { type ChecklistVersion, checkName } from '../../../shared/checklists/checklist.ts';
import { exportChecklistCsv, exportChecklistXlsx } from '../../../shared/import/api.ts';
import { offerIn, offerQuery } from '../../../shared/import/schedules/offer.ts';
import { urlOf } from '../../api/call.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, useSite } from '../api.ts';
import { ExportLinks } from '../import/export-links.tsx';
import { KeptMappingLink } from '../import/kept-mapping-link.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { UnreachedNotices } from '../windows/unreached.tsx';
import { Changes } from './changes.tsx';
import { useDescribe } from './describe.ts';
import { useChecklistId, useVersion } from './queries.ts';
import { PublishedQuiet } from './quiet/published-quiet.tsx';

function Contents({ checklist }: { checklist: ChecklistVersion }): ReactNode {
  const describe = useDescribe();
  return checklist.sections.map((section) => (
    <div key={section.id} className="card stack">
      <h3>
        {section.title}{' '}
        <span className="muted small">{describe.condition(section.appliesWhen, checklist)}</span>
      </h3>
      <dl className="section-contents">
        {section.checks.map((check) => (
          <div key={check.id}>
            <dt>{checkName(check)}</dt>
            <dd className="muted small">{describe.check(check, checklist)}</dd>
          </div>
        ))}
      </dl>
    </div>
  ));
}

function Exports({ checklist: { id, version } }: { checklist: ChecklistVersion }): ReactNode {
  const input = { params: { siteId: useSite().id, checklistId: id }, query: { version } };
  const urls = { XLSX: urlOf(exportChecklistXlsx, input), CSV: urlOf(exportChecklistCsv, input) };
  return <ExportLinks urls={urls} />;
}

function Published({ checklistId }: { checklistId: string }): ReactNode {
  const t = useWords();
  const [search] = useSearchParams();
  const version = search.get('published');
  if (!version) return null;
  const offer = offerIn(search);
  const { roundTimes: times, frequency } = offer;
  const label = times
    ? t('checklistPage.schedule', { times: t.list(times) })
    : frequency && t('checklistPage.scheduleAs', { frequency });
  return (
    <Notice>
      <div className="row spread">
        <output>{t('checklistPage.published', { version })}</output>
        {(label || version === '1') && (
          <LinkButton
            look="primary"
            icon={CalendarClock}
            href={`/schedules/new?checklist=${checklistId}${offerQuery(offer)}`}
          >
            {label ?? t('checklistPage.scheduleAny')}
          </LinkButton>
        )}
      </div>
    </Notice>
  );
}

export default function ChecklistPage(): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const { dateTime } = useTimeText();
  const mayAct = useMay('supervisor');
  const checklistId = useChecklistId();
  const [search, setSearch] = useSearchParams();
  const versions = useApi(listChecklistVersions, { params: { checklistId } });
  const version = Number(search.get('version')) || (versions.data?.[0]?.version ?? 0);
  const inOrder =
    versions.data?.toSorted((a, b) => a.publishedAtMs - b.publishedAtMs || a.version - b.version) ??
    [];
  const previous = inOrder[inOrder.findIndex((each) => each.version === version) - 1];
  const against = Number(search.get('against')) || (previous?.version ?? 0);
  const shown = useVersion(checklistId, version);
  const other = useVersion(checklistId, against);

  const options = versions.data?.map((each, index, all) => (
    <option key={each.version} value={each.version}>
      {t('term.versionNumber', each)} · {dateTime(each.publishedAtMs)}
      {index === 0 &&
        all.some(({ version }) => version > each.version) &&
        ` · ${t('checklistPage.inUse')}`}
      {each.publishedAs && ` · ${t('checklistPage.publishedAs', { version: each.publishedAs })}`}
    </option>
  ));
  if (!versions.data) return <Loaded query={versions} />;
  return (
    <>
      <Heading
        title={shown.data?.title ?? t('term.checklist')}
        lead={shown.data && describe.size(shown.data)}
      >
        <LinkButton icon={QrCode} href={`/checklists/${checklistId}/tags`}>
          {t('checklistPage.tags')}
        </LinkButton>
        <LinkButton icon={Printer} href={`/rounds/paper?checklist=${checklistId}`}>
          {t('rounds.printBlank')}
        </LinkButton>
        {mayAct && (
          <>
            <LinkButton icon={Upload} href={`/checklists/import?checklist=${checklistId}`}>
              {t('checklistPage.importNext')}
            </LinkButton>
            <LinkButton look="primary" icon={Pencil} href={`/checklists/${checklistId}/edit`}>
              {t('common.edit')}
            </LinkButton>
          </>
        )}
      </Heading>
      <Failure error={versions.error} />
      <Published checklistId={checklistId} />
      <UnreachedNotices checklistId={checklistId} />
      {version === versions.data[0]?.version && (
        <PublishedQuiet key={checklistId} checklistId={checklistId} />
      )}
      <div className="row bottom">
        <Select
          label={t('term.version')}
          value={version}
          onChange={(event) => setSearch({ version: event.target.value })}
        >
          {options}
        </Select>
        {versions.data.length > 1 && (
          <Select
            label={t('checklistPage.against')}
            value={against}
            onChange={({ target }) => setSearch({ version: `${version}`, against: target.value })}
          >
            {against === 0 && <option value={0}>{t('checklist.none')}</option>}
            {options}
          </Select>
        )}
        {shown.data && <Exports checklist={shown.data} />}
        {mayAct && <KeptMappingLink checklistId={checklistId} />}
      </div>
      <Loaded query={shown}>
        {(after) => (
          <>
            {against > 0 && (
              <section className="card stack" aria-label={t('checklistPage.changes')}>
                <h2>{t('checklistPage.changes')}</h2>
                <Loaded query={other}>{(before) => <Changes {...{ before, after }} />}</Loaded>
              </section>
            )}
            <section className="stack">
              <h2>{t('checklistPage.checks')}</h2>
              <Contents checklist={after} />
            </section>
          </>
        )}
      </Loaded>
    </>
  );
}
