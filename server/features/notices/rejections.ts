import type { Notice } from '../../../shared/notices/notice.ts';
import { dataOf } from '../../core/log/read-events.ts';
import type { LogEvent } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { uuidFrom } from '../../platform/secrets.ts';
import { raiseNotices } from './store.ts';

/** Only a tablet's: whoever sends a request from the console is told on the spot. */
export function noticeRejections(write: SiteWrite, events: LogEvent[]): Promise<void> {
  const raised = events.flatMap((event): Notice[] => {
    const { seq, atMs, requestSha256 } = event;
    const { tablet, detail } = dataOf<'request.rejected'>(event);
    if (!tablet) return [];
    // Its own id may be unreadable, or another request's.
    const id = uuidFrom(`rejected ${requestSha256}`);
    return [
      { id, kind: 'rejected', subject: tablet.id, title: tablet.name, text: detail, atMs, seq },
    ];
  });
  return raiseNotices(write, raised);
}
