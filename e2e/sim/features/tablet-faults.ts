import { revokeDevice } from '../../../shared/devices/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import type { StoredRequest } from '../../../web/store/database.ts';
import type { Action, Feature } from '../feature.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const CORRUPTIONS: Record<string, (record: StoredRequest) => unknown> = {
  'cut short': (record) => ({ ...record, text: record.text.slice(0, -20) }),
  altered: (record) => ({ ...record, text: record.text.replace('"schema":1', '"schema":7') }),
  'no hash': (record) => ({ ...record, sha256: undefined }),
  'not a record': () => 'not a record',
  null: () => null,
};

const CRASHES = { page: ['page'], worker: ['worker'], both: ['page', 'worker'] } as const;

export default function tabletFaults(world: World): Feature {
  const { random } = world;
  const fault = (weight: number, run: Action['run']): Action => ({ weight, fault: true, run });

  function crash(tablet: SimTablet): void {
    const busy =
      world.tablets.find(({ page, worker }) => page.draining || worker.draining) ?? tablet;
    for (const role of random.pickKey('what crashes', CRASHES)) {
      world.count(
        'fault',
        `${role} crashed${busy[role].draining ? ' in mid-drain' : ' while idle'}`,
      );
      busy.crash(role);
    }
  }

  function forAWhile(name: string, set: (on: boolean) => void): void {
    set(true);
    const ending = world.scheduler.waitToRun(
      { name: 'time' },
      `ends ${name}`,
      random.between('ticks', 10, 150),
    );
    world.spawn(ending.then(() => set(false)));
  }

  /** Short spells of signal between gaps of one kind. */
  async function flicker({ network }: SimTablet): Promise<void> {
    const kind = random.pick('gap', ['reset', 'stall', 'blackhole'] as const);
    const pass = (what: string, ticks: number): Promise<void> =>
      world.scheduler.waitToRun({ name: 'time' }, `ends ${what}`, ticks);
    for (let gaps = random.between('gaps', 2, 5); gaps > 0 && world.faultsOn; gaps--) {
      network.beginGap(kind);
      await pass('a gap', random.between('ticks of gap', 10, 60));
      network.endGap();
      await pass('a spell of signal', random.between('ticks of signal', 10, 30));
    }
  }

  function corruptRequest({ disk }: SimTablet): Promise<void> {
    const name = random.pick('store', ['outbox', 'outbox', 'settled'] as const);
    return disk.write([name], async (tx) => {
      const positions = await tx.objectStore(name).getAllKeys();
      if (positions.length === 0) return;
      const position = random.pickOne('record', positions);
      const record = await tx.objectStore(name).get(position);
      const request = [...world.requests.values()].find(({ requestId }) =>
        record?.text?.includes(`"requestId":"${requestId}"`),
      );
      if (!record || !request) return;
      request.damaged = true;
      world.count('fault', `${name} record corrupted`);
      await tx
        .objectStore(name)
        .put(random.pickKey('damage', CORRUPTIONS)(record) as never, position);
    });
  }

  function corruptRow({ disk, damagedRows }: SimTablet): Promise<void> {
    return disk.write(['replica'], async (tx) => {
      const changes = await tx.objectStore('replica').getAll();
      if (changes.length === 0) return;
      const change = random.pickOne('row', changes);
      damagedRows.add(change.key);
      world.count('fault', 'replica row corrupted');
      await tx.objectStore('replica').put({ ...change, row: 'not a row' as never });
    });
  }

  function jumpClock(tablet: SimTablet): void {
    tablet.clock.set(random.pick('ms fast', [HOUR_MS, -DAY_MS, 400 * DAY_MS, -9000 * DAY_MS]));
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
        forAWhile('no signal', (offline) => Object.assign(network, { offline })),
      ),
      flicker: fault(1.5, (tablet) => world.spawn(flicker(tablet))),
      'fill the disk': fault(1, (tablet) =>
        forAWhile('a full disk', (diskFull) => Object.assign(tablet, { diskFull })),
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
