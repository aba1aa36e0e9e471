import type { RequestKind } from '../../shared/sync/request.ts';
import type { RowType } from '../../shared/sync/rows.ts';
import { handleConfirms } from '../answers/confirms.ts';
import { answerFeed } from '../answers/rows.ts';
import { checklistFeed, checklistVersionFeed } from '../checklists/versions.ts';
import { findingFeeds, findingHandlers } from '../findings/sync.ts';
import { handoverFeeds, handoverHandlers } from '../handover/sync.ts';
import { operatorFeed } from '../operators/operators.ts';
import { outageFeed } from '../outages/outages.ts';
import { handleRoundEntries } from '../rounds/entries.ts';
import { roundEntryFeed, roundFeed } from '../rounds/working-set.ts';
import { scheduleFeeds } from '../schedules/sync.ts';
import { siteFeed } from '../sites/sites.ts';
import { taskFeeds, taskHandlers } from '../tasks/sync.ts';
import type { Feed } from './feed.ts';
import type { Handler } from './handler.ts';

export const HANDLERS: { [Kind in RequestKind]: Handler<Kind> } = {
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

export const FEEDS: { [Type in RowType]: Feed<Type> } = {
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
