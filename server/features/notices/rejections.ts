import type { Notice } from '../../../shared/notices/notice.ts';
import { dataOf } from '../../core/log/read-events.ts';
import type { LogEvent } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { uuidFrom } from '../../platform/secrets.ts';
import { raiseNotices } from './store.ts';

/** A rejected request's own id may be unreadable, or another request's. */
export function rejectionNoticeId({ requestSha256 }: LogEvent): string {
  return uuidFrom(`rejected ${requestSha256}`);
}

/** Only a tablet's: whoever sends a request from the console is told on the spot. */
export function noticeRejections(write: SiteWrite, events: LogEvent[]): Promise<void> {
  const raised = events.flatMap((event): Notice[] => {
    const { tablet, detail: text } = dataOf<'request.rejected'>(event);
    if (!tablet) return [];
    const [id, { seq, atMs }] = [rejectionNoticeId(event), event];
    return [{ id, kind: 'rejected', subject: tablet.id, title: tablet.name, text, atMs, seq }];
  });
  return raiseNotices(write, raised);
}
