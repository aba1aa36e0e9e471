import * as z from 'zod';
import { Problem } from '../../shared/api/problems.ts';
import {
  acknowledgeCommand,
  claimTask,
  nextCommand,
  renewClaim,
} from '../../shared/tasks/claim-api.ts';
import type { Command, Fault } from '../../shared/tasks/command.ts';
import { call, type Fetch, Unreachable } from '../api/call.ts';
import type { Link } from '../store/database.ts';
import type { Holding } from './holding.ts';
import { verify } from './verify.ts';
import type { TaskView } from './view-tasks.ts';

const TIMEOUT_MS = 15_000;
/** Read as it comes, so that a command of the wrong shape is a failed verification, not lost signal. */
const pullUnread = { ...nextCommand, response: z.unknown() };

/** One operator's dealings with the server about one task. */
export interface Line {
  link: Link;
  taskId: string;
  operatorId: string;
  fetch?: Fetch;
  newId(): string;
  readPhoto(sha256: string): Promise<ArrayBuffer | undefined>;
  /** Resolves once it is on disk. */
  keep(holding: Holding): Promise<void>;
}

interface TaskCall {
  params: { task_id: string };
  token: string;
  timeoutMs: number;
  fetch?: Fetch;
}

interface ClaimedCall extends TaskCall {
  headers: Record<string, string>;
  body: { execution_id: string; claim_generation: number };
}

function callOn({ link, taskId, fetch }: Line): TaskCall {
  return { params: { task_id: taskId }, token: link.token, timeoutMs: TIMEOUT_MS, fetch };
}

function callUnder(
  line: Line,
  { claim: { execution_id, claim_generation, claim_token } }: Holding,
): ClaimedCall {
  const headers = { 'X-Claim-Token': claim_token };
  return { ...callOn(line), headers, body: { execution_id, claim_generation } };
}

/** With an execution's id it only resumes, keeping any copy and its ACK key (C10). */
export async function takeClaim(
  line: Line,
  executionId?: string,
  before?: Holding,
): Promise<Holding> {
  const body = { operator_id: line.operatorId, execution_id: executionId };
  const claim = await call(claimTask, { ...callOn(line), body });
  const holding = { ...before, operatorId: line.operatorId, claim };
  await line.keep(holding);
  return holding;
}

async function heartbeat(line: Line, holding: Holding, fault?: Fault): Promise<Holding> {
  const input = callUnder(line, holding);
  try {
    await call(renewClaim, { ...input, body: { ...input.body, fault } });
    return holding;
  } catch (error) {
    if (!(error instanceof Problem && error.code === 'claim_lapsed')) throw error;
    return takeClaim(line, holding.claim.execution_id, holding);
  }
}

async function storeThenAcknowledge(line: Line, holding: Holding, command: Command): Promise<void> {
  const { id, command_sha256, authorization_status } = command;
  const known = holding.copy?.command.command_sha256 === command_sha256 ? holding.copy : undefined;
  if (known?.acknowledged && authorization_status === 'ACKNOWLEDGED') return;

  const copy = { command, ackKey: known?.ackKey ?? line.newId(), acknowledged: false };
  await line.keep({ ...holding, copy });
  const input = callUnder(line, holding);
  const answer = await call(acknowledgeCommand, {
    ...input,
    params: { ...input.params, command_id: id },
    headers: { ...input.headers, 'Idempotency-Key': copy.ackKey },
    body: { ...input.body, command_sha256 },
  });
  if (answer.command_sha256 !== command_sha256) throw new Unreachable('Another ACK was answered');
  await line.keep({ ...holding, copy: { ...copy, acknowledged: true } });
}

/**
 * One heartbeat and one pull, and the ACK if one is due (C1, C5, C7). It may die at any point: the
 * next call starts from what was last kept. Gives the check that the command failed, if it did.
 */
export async function followTask(
  line: Line,
  task: TaskView,
  kept: Holding | undefined,
): Promise<Fault | undefined> {
  const holding = kept ? await heartbeat(line, kept) : await takeClaim(line, task.execution?.id);
  const input = callUnder(line, holding);
  const body = { ...input.body, device_id: line.link.deviceId };
  const waiting = task.status === 'WAITING_CONFIRMATION' && task.state === 'confirmed';
  const pulled = waiting ? await call(pullUnread, { ...input, body }) : null;
  const verified = pulled === null ? undefined : await verify(pulled, task, line.readPhoto);
  if (verified && 'command' in verified) {
    await storeThenAcknowledge(line, holding, verified.command);
    return undefined;
  }

  const bare = { ...holding, copy: undefined };
  if (holding.copy) await line.keep(bare);
  if (verified) await heartbeat(line, bare, verified.fault);
  return verified?.fault;
}
