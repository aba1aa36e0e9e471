import { HOUR_MS } from '../../../shared/time.ts';
import type { SiteCopy } from '../database.ts';
import type { Feature } from '../feature.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

export default function serverFaults(world: World): Feature {
  const { random, server } = world;
  /** By their head's hash. Those from before a restore stay, since a restore can be undone. */
  const backups = new Map<string | undefined, SiteCopy>();

  async function backUp(): Promise<void> {
    const head = server.events.at(-1)?.hash;
    if (!backups.has(head)) backups.set(head, await world.database.copy(world.siteId));
  }

  function crash(): void {
    if (!server.busy) return;
    world.count('fault', 'server crashed in mid-call');
    server.crash();
  }

  async function restore(): Promise<void> {
    const head = server.events.at(-1)?.hash;
    const others = [...backups].filter(([hash]) => hash !== head).map(([, copy]) => copy);
    if (others.length === 0) return;
    await backUp();
    // In a failover the server lives on, and its calls go on against the older database.
    const failover = random.chance('failover', 0.5);
    if (!failover) server.crash();
    world.count('fault', failover ? 'database failed over to an older copy' : 'server restored');
    const candidates = random.chance('any backup', 0.4) ? others : others.slice(-1);
    await server.restore(random.pickOne('backup', candidates));
    for (const tablet of world.tablets)
      if (random.chance('worker wakes', 0.6)) world.spawn(tablet.drain('worker'));
  }

  function poison(tablet: SimTablet): void {
    const unsent = world.requestsOf(tablet).filter(({ outcomes }) => outcomes.size === 0);
    if (unsent.length > 0 && server.poisoned.size < 2)
      server.poisoned.add(random.pickOne('request', unsent).requestId);
  }

  function jumpClock(): void {
    server.clockOffsetMs = random.between('hours', -30, 30) * HOUR_MS;
    server.clockJumps++;
    world.count('fault', "server's clock jumped");
  }

  return {
    // The hardest moment for a restore is when a tablet has a receipt but not yet the page with
    // its row. That is rare, so restores are aimed at it.
    onReply({ text }) {
      const runsAhead = text.includes('"receipts":[{') && text.includes('"more":true');
      if (!runsAhead || !world.faultsOn || !random.chance('restore behind a receipt', 0.2)) return;
      const due = world.scheduler.waitToRun({ name: 'time' }, 'brings a restore');
      world.spawn(due.then(() => world.scheduler.hold(restore())));
    },

    actions: {
      'back up': { weight: 10, run: backUp },
      restore: { weight: 2, fault: true, run: restore },
      'crash the server': { weight: 3, fault: true, run: crash },
      'make a request always fail': { weight: 0.7, fault: true, run: poison },
      "jump the server's clock": { weight: 0.5, fault: true, run: jumpClock },
    },
  };
}
