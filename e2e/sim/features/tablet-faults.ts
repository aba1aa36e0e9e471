import { revokeDevice } from '../../../shared/devices/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import type { StoredRequest } from '../../../web/store/database.ts';
import type { Action, Feature } from '../feature.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const CORRUPTIONS: ((record: StoredRequest) => unknown)[] = [
  (record) => ({ ...record, text: record.text.slice(0, -20) }),
  (record) => ({ ...record, text: record.text.replace('"schema":1', '"schema":7') }),
  (record) => ({ ...record, sha256: undefined }),
  () => 'not a record',
  () => null,
];

export default function tabletFaults(world: World): Feature {
  const { random } = world;
  const fault = (weight: number, run: Action['run']): Action => ({ weight, fault: true, run });

  function crash(tablet: SimTablet): void {
    const busy =
      world.tablets.find(({ page, worker }) => page.draining || worker.draining) ?? tablet;
    for (const role of random.pick([['page'], ['worker'], ['page', 'worker']] as const)) {
      world.count(
        'fault',
        `${role} crashed${busy[role].draining ? ' in mid-drain' : ' while idle'}`,
      );
      busy.crash(role);
    }
  }

  /** Turns a condition on, for a while. */
  function spell(name: string, set: (on: boolean) => void): void {
    set(true);
    const ending = world.scheduler.turn({ name: 'time' }, `ends ${name}`, random.between(10, 150));
    world.spawn(ending.then(() => set(false)));
  }

  /** Short spells of signal between gaps of one kind. */
  async function flicker({ network }: SimTablet): Promise<void> {
    const kind = random.pick(['reset', 'stall', 'blackhole'] as const);
    const pass = (what: string, ticks: number): Promise<void> =>
      world.scheduler.turn({ name: 'time' }, `ends ${what}`, ticks);
    for (let gaps = random.between(2, 5); gaps > 0 && world.faultsOn; gaps--) {
      network.beginGap(kind);
      await pass('a gap', random.between(10, 60));
      network.endGap();
      await pass('a spell of signal', random.between(10, 30));
    }
  }

  function corruptRequest({ disk }: SimTablet): Promise<void> {
    const name = random.pick(['outbox', 'outbox', 'settled'] as const);
    return disk.write([name], async (tx) => {
      const positions = await tx.objectStore(name).getAllKeys();
      if (positions.length === 0) return;
      const position = random.pick(positions);
      const record = await tx.objectStore(name).get(position);
      const made = [...world.made.values()].find(({ requestId }) =>
        record?.text?.includes(`"requestId":"${requestId}"`),
      );
      if (!record || !made) return;
      made.damaged = true;
      world.count('fault', `${name} record corrupted`);
      await tx.objectStore(name).put(random.pick(CORRUPTIONS)(record) as never, position);
    });
  }

  function corruptRow({ disk, damagedRows }: SimTablet): Promise<void> {
    return disk.write(['replica'], async (tx) => {
      const changes = await tx.objectStore('replica').getAll();
      if (changes.length === 0) return;
      const change = random.pick(changes);
      damagedRows.add(change.key);
      world.count('fault', 'replica row corrupted');
      await tx.objectStore('replica').put({ ...change, row: 'not a row' as never });
    });
  }

  function jumpClock(tablet: SimTablet): void {
    tablet.clock.set(random.pick([HOUR_MS, -DAY_MS, 400 * DAY_MS, -9000 * DAY_MS]));
    world.count('fault', "tablet's clock jumped");
  }

  async function revoke({ screen }: SimTablet): Promise<void> {
    if (!screen?.link) return;
    const params = { siteId: world.siteId, deviceId: screen.link.deviceId };
    if (await world.console(revokeDevice, { params })) world.count('fault', 'tablet revoked');
  }

  async function enrolAgain(tablet: SimTablet): Promise<void> {
    if (await tablet.enrol()) world.count('fault', 'tablet enrolled again');
  }

  return {
    actions: {
      crash: fault(4, crash),
      'lose signal': fault(2, ({ network }) =>
        spell('no signal', (offline) => Object.assign(network, { offline })),
      ),
      flicker: fault(1.5, (tablet) => world.spawn(flicker(tablet))),
      'fill the disk': fault(1, (tablet) =>
        spell('a full disk', (diskFull) => Object.assign(tablet, { diskFull })),
      ),
      'corrupt a request': fault(1, corruptRequest),
      'corrupt a row': fault(0.5, corruptRow),
      'jump the clock': fault(0.7, jumpClock),
      revoke: fault(0.5, (tablet) => world.spawn(revoke(tablet))),
      'enrol again': fault(0.5, (tablet) => world.spawn(enrolAgain(tablet))),
      'enrol a refused tablet': {
        weight: 5,
        run: (tablet) => tablet.screen?.link?.refused && world.spawn(enrolAgain(tablet)),
      },
    },
  };
}
