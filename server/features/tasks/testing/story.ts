import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { getInbox } from '../../../../shared/inbox/api.ts';
import { type Decision, decideTask, getTask } from '../../../../shared/tasks/api.ts';
import {
  acknowledgeCommand,
  type Claim,
  claimTask,
  nextCommand,
  renewClaim,
} from '../../../../shared/tasks/claim-api.ts';
import type { Command } from '../../../../shared/tasks/command.ts';
import type { Candidate } from '../../../../shared/tasks/task.ts';
import { log } from '../../../core/log/tables.ts';
import { sha256Sync } from '../../../platform/secrets.ts';
import { newRequest, type TestTablet } from '../../../testing/client.ts';
import type { Plant } from '../../../testing/plant.ts';
import type { testServer } from '../../../testing/server.ts';

export function newCandidate(title: string): Candidate {
  const [partPhoto, labelPhoto] = [sha256Sync(`${title} part`), sha256Sync(`${title} label`)];
  return { key: randomUUID(), title, sku: 'B-42', price: '¥38.00', partPhoto, labelPhoto };
}

/** "200", "204", or the status and the problem's code. */
export async function verdictOf(answer: Promise<Response>) {
  const response = await answer;
  return response.ok ? `${response.status}` : `${response.status} ${(await response.json()).code}`;
}

/** One claim's calls, any part of which can be made wrong. */
export function holderOf(tablet: TestTablet, taskId: string, operatorId: string, claim: Claim) {
  const { execution_id, claim_generation } = claim;
  const params = { task_id: taskId };
  const headers = { 'x-claim-token': claim.claim_token };
  const body = { execution_id, claim_generation };
  const request = async (kind: string, fields: object) =>
    (
      await tablet.sync(
        newRequest(operatorId, kind, { taskId, executionId: execution_id, ...fields }),
      )
    ).receipts[0];
  const pull = (device_id = tablet.deviceId) =>
    tablet.send(nextCommand, { params, headers, body: { ...body, device_id } });
  return {
    claim,
    pull,
    command: async (): Promise<Command> => (await pull()).json(),
    heartbeat: () => tablet.send(renewClaim, { params, headers, body }),
    ack: ({ id, command_sha256 }: Pick<Command, 'id' | 'command_sha256'>, key = `key-${id}`) =>
      tablet.send(acknowledgeCommand, {
        params: { ...params, command_id: id },
        headers: { ...headers, 'idempotency-key': key },
        body: { ...body, command_sha256 },
      }),
    propose: (candidates: Candidate[], turn = 0) => request('task.propose', { candidates, turn }),
    check: ({ id }: Command, matches: boolean, note?: string) =>
      request('task.check', { commandId: id, matches, note }),
  };
}

type Server = Awaited<ReturnType<typeof testServer>>;

/** A task that operator A has opened, and what each side can do about it. */
export async function openStory(server: Server, given?: Plant) {
  const plant = given ?? (await server.plant());
  const tablet = await plant.enrol('Tablet 1');
  const finding = { id: randomUUID(), title: 'Fan belt is frayed' };
  const opening = newRequest(plant.a.id, 'task.open', { finding, sku: 'B-42', quantity: 2 });
  await tablet.sync(opening);
  const taskId: string = opening.requestId;

  const detail = () => plant.console.call(getTask, { params: { taskId } });
  const tryClaim = (by = tablet, operator_id = plant.a.id, execution_id?: string) =>
    by.send(claimTask, { params: { task_id: taskId }, body: { operator_id, execution_id } });
  const candidates = [newCandidate('Plain belt'), newCandidate('Cogged belt')] as const;
  const story = {
    ...{ plant, tablet, taskId, opening, candidates, detail, tryClaim },
    claim: async (by = tablet, operatorId = plant.a.id, executionId?: string) =>
      holderOf(
        by,
        taskId,
        operatorId,
        claimTask.response.parse(await (await tryClaim(by, operatorId, executionId)).json()),
      ),
    decide: async (decision: Decision, seen?: number) => {
      const body = { revision: seen ?? (await detail()).task.revision, decision };
      return verdictOf(plant.console.send(decideTask, { params: { taskId }, body }));
    },
    authorise: (seen?: number, candidateKey = candidates[1].key): Promise<string> =>
      story.decide({ kind: 'authorise', candidateKey, quantity: 3 }, seen),
    /** Why it is in the supervisors' inbox, if it is. */
    need: async () => {
      const { items } = await plant.console.call(getInbox, { query: { limit: 500 } });
      return items.find(({ key }) => key === `task/${taskId}`)?.reason;
    },
    events: (type: string) =>
      server.deps.db
        .select()
        .from(log)
        .where(and(eq(log.subject, taskId), eq(log.type, type))),
  };
  return story;
}

/** Operator A holds it on tablet 1, and has proposed two candidates. */
export async function waitingStory(server: Server, plant?: Plant) {
  const story = await openStory(server, plant);
  const holder = await story.claim();
  await holder.propose([...story.candidates]);
  return { ...story, holder };
}

/** The second candidate is authorised, and the command has been pulled once. */
export async function deliveredStory(server: Server, plant?: Plant) {
  const story = await waitingStory(server, plant);
  await story.authorise();
  return { ...story, command: await story.holder.command() };
}
