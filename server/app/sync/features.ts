import type { RequestKind } from '../../../shared/protocol/request.ts';
import type { RowType } from '../../../shared/protocol/rows.ts';
import type { Feed } from '../../core/sync/feed.ts';
import type { Handler } from '../../core/sync/handler.ts';
import type { Intake } from '../../core/sync/submit.ts';
import { checklistFeed } from '../../features/checklists/versions.ts';
import { findingFeeds, findingHandlers } from '../../features/findings/sync.ts';
import { handoverFeeds, handoverHandlers } from '../../features/handover/sync.ts';
import { operatorFeed } from '../../features/operators/operators.ts';
import { outageFeed } from '../../features/outages/outages.ts';
import { handleConfirms } from '../../features/rounds/confirms.ts';
import { handleRoundEntries } from '../../features/rounds/entries.ts';
import { returnedRows } from '../../features/rounds/returned-rows.ts';
import { checklistVersionFeed } from '../../features/rounds/versions-in-use.ts';
import { answerFeed, roundEntryFeed, roundFeed } from '../../features/rounds/working-set.ts';
import { scheduleFeeds } from '../../features/schedules/sync.ts';
import { siteFeed } from '../../features/sites/sites.ts';
import { taskFeeds, taskHandlers } from '../../features/tasks/sync.ts';
import { authorship } from './authorship.ts';

const HANDLERS: { [Kind in RequestKind]: Handler<Kind> } = {
  confirm: handleConfirms,
  sign: handleRoundEntries,
  comment: handleRoundEntries,
  scan: handleRoundEntries,
  skip: handleRoundEntries,
  unskip: handleRoundEntries,
  vouch: handleRoundEntries,
  review: handleRoundEntries,
  ...taskHandlers,
  ...handoverHandlers,
  ...findingHandlers,
};

const ROW_FEEDS: { [Type in RowType]: Feed<Type> } = {
  site: siteFeed,
  operator: operatorFeed,
  checklist: checklistFeed,
  checklistVersion: checklistVersionFeed,
  outage: outageFeed,
  round: roundFeed,
  answer: answerFeed,
  roundEntry: roundEntryFeed,
  ...taskFeeds,
  ...scheduleFeeds,
  ...handoverFeeds,
  ...findingFeeds,
};

export const INTAKE: Intake = { handlers: HANDLERS, authorship };

export const FEEDS: Feed<RowType>[] = [...Object.values(ROW_FEEDS), returnedRows];
