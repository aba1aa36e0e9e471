import type { Fetch } from '../../web/api/call.ts';
import { type Cipher, openVault } from '../../web/store/vault.ts';
import { createFollower, type Follower } from '../../web/tasks/follower.ts';
import { type Held, type Holding, NOTHING_HELD } from '../../web/tasks/holding.ts';
import { short, Violation } from './invariant.ts';
import type { SimTablet } from './tablet.ts';
import type { World } from './world.ts';

const STORED_FIRST = 'no ACK leaves before its command is on disk';

export interface TaskTablet {
  follower: Follower;
  held: Held;
  /** Sends its latest ACK again, as a slow proxy might. */
  repeatAck?(): Promise<unknown>;
}

/** WebCrypto works on a pool of threads, so no other step may start until it has ended. */
function heldCipher({ scheduler }: World): Cipher {
  const hold =
    (name: keyof Cipher) =>
    (...args: unknown[]) =>
      scheduler.hold(Reflect.apply(crypto.subtle[name], crypto.subtle, args));
  return {
    generateKey: hold('generateKey'),
    encrypt: hold('encrypt'),
    decrypt: hold('decrypt'),
  } as Cipher;
}

/** The production follower in a tablet's page, which has to be up. It dies with the page. */
export function openTaskTablet(world: World, tablet: SimTablet): TaskTablet | undefined {
  const { page } = tablet;
  const { store, mirror } = page;
  if (!mirror) return undefined;
  const cipher = heldCipher(world);

  const fetch: Fetch = async (path, init) => {
    const key = new Headers(init.headers).get('Idempotency-Key');
    if (key) {
      opened.repeatAck = () => page.fetch(path, init).catch(() => {});
      const onDisk = await world.scheduler.hold(openVault<Holding>(tablet.disk, cipher).readAll());
      if (![...onDisk.values()].some((holding) => holding?.copy?.ackKey === key)) {
        world.scheduler.fail(new Violation(STORED_FIRST, `${tablet.name} sent ${short(key)}.`));
      }
    }
    return page.fetch(path, init);
  };

  const opened: TaskTablet = {
    held: NOTHING_HELD,
    follower: createFollower({
      ...{ store, fetch, mirror: mirror.current, newId: () => world.random.id('follower') },
      vault: openVault(store, cipher),
      onChange: (held) => Object.assign(opened, { held }),
    }),
  };
  return opened;
}
