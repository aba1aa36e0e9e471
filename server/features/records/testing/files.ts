import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import { getSession } from '../../../../shared/access/api.ts';
import { dateAt } from '../../../../shared/schedules/recurrence.ts';
import { addSampleSite } from '../../../app/sample/sample-site.ts';
import { apiClient } from '../../../testing/client.ts';
import type { testServer } from '../../../testing/server.ts';

export async function bufferOf(response: Response | Promise<Response>) {
  return Buffer.from(await (await response).arrayBuffer());
}

export function csvRows(bytes: Uint8Array) {
  const options = { header: true, skipEmptyLines: true, delimiter: ',' };
  return Papa.parse<Record<string, string>>(new TextDecoder().decode(bytes), options).data;
}

export function pdfText(pdf: Buffer) {
  const options = { input: pdf, encoding: 'utf8' } as const;
  return execFileSync('pdftotext', ['-raw', '-', '-'], options).replace(/\s+/g, ' ');
}

/** The sample site with its two weeks of rounds, and a period that holds them all. */
export async function sampleSite({ deps, admin }: Awaited<ReturnType<typeof testServer>>) {
  const { id, name } = (await admin.call(getSession)).user;
  const site = await addSampleSite(deps, { kind: 'user', id, name }, 'Asia/Shanghai');
  const today = dateAt(deps.now(), site.timeZone);
  return {
    site,
    console: apiClient(admin.fetch, { siteId: site.id }, admin.headers),
    period: { from: today.subtract({ days: 29 }).toString(), to: today.toString() },
  };
}
