import type { Intent } from '../../../shared/protocol/request.ts';
import type { Recorder } from '../../view/recorder.ts';
import type { Runtime } from '../runtime.ts';
import { readKept } from './kept.ts';
import { amendSession, handedOnBy, SESSION, type Session, signOut } from './session.ts';

function endedBy(intent: Intent | undefined): Session['ended'] {
  if (intent?.kind === 'handover.give') return 'shift';
  return intent?.kind === 'sign' ? 'round' : undefined;
}

/**
 * Some requests say that the tablet is about to change hands. Handing a round on signs its operator
 * out. Finishing a round or giving a handover is noted, so that the PIN is asked for sooner.
 */
export function noticeChangeOfHands({ store, mirror, record }: Runtime): Recorder {
  return async (author, intents, photos) => {
    const result = await record(author, intents, photos);
    const session = readKept<Session>(mirror.current(), SESSION);
    if (!result.saved || session?.operatorId !== author.operatorId) return result;

    const last = intents.at(-1);
    const ended = endedBy(last);
    if (last?.kind === 'sign' && !last.body.finishes) {
      handedOnBy.set(author.operatorId);
      await signOut(store);
    } else if (ended !== session.ended && session.ended !== 'shift') {
      await amendSession(store, session, { ended });
    }
    return result;
  };
}
