import { eq } from 'drizzle-orm';
import { wordsIn } from '../../../server/core/words.ts';
import { readRegister } from '../../../server/features/equipment/read-register.ts';
import { findings } from '../../../server/features/findings/tables.ts';
import { equipmentOfTag } from '../../../shared/tags/tag.ts';
import { viewEquipment } from '../../../web/tablet/equipment/view.ts';
import { attachIntent, detachIntent } from '../../../web/tablet/tags/intents.ts';
import type { Feature } from '../feature.ts';
import { ensure, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const ONE_MACHINE = 'a tag names one machine, and the same on every tablet';
const NOT_SILENTLY = 'an attachment stands, was taken off, or is told of in a finding';

const TAGS = ['4006381333931', '泵-1'];

/** A few tags, attached to a few machines and taken off again, on any tablet. */
export default function tagging(world: World): Feature {
  const { random } = world;
  // The server first hears of this one from an attachment.
  const spare = { id: 'spare', name: 'Spare pump' };

  function scan(tablet: SimTablet): void {
    if (!tablet.screen) return;
    const register = viewEquipment(tablet.screen);
    const tag = random.pickOne('tag', TAGS);
    const holder = equipmentOfTag(register, tag);
    const machine = random.pickOne('machine', [spare, ...register.entries]);
    tablet.tap(
      holder ? detachIntent(tablet.screen, tag, holder) : attachIntent(wordsIn('en'), tag, machine),
    );
  }

  return {
    actions: { 'attach a tag, or take it off': { weight: 3, run: scan } },

    async checkServer() {
      const { db } = world.database;
      const { entries } = await readRegister(db, world.siteId);
      const tags = entries.flatMap((each) => each.tags ?? []);
      ensure(new Set(tags).size === tags.length, ONE_MACHINE, `The register has ${tags}.`);

      const told = await db.select().from(findings).where(eq(findings.siteId, world.siteId));
      const logged = world.server.events.flatMap(({ type, requestId }) => {
        const intent = world.requests.get(requestId ?? '')?.intent;
        const isTag = intent?.kind === 'tag.attach' || intent?.kind === 'tag.detach';
        return isTag && type === `request.${intent.kind}` ? { ...intent, id: requestId ?? '' } : [];
      });
      for (const [index, { kind, body, id }] of logged.entries()) {
        if (kind !== 'tag.attach') continue;
        const { tag, equipment } = body;
        const stands = entries.some((each) => each.id === equipment.id && each.tags?.includes(tag));
        const takenOff = logged.some(
          (other, at) =>
            other.kind === 'tag.detach' &&
            (other.body.undoes.includes(id) ||
              (at > index && other.body.tag === tag && other.body.equipment.id === equipment.id)),
        );
        const clashed = told.some((finding) => finding.id === id);
        ensure(stands || takenOff || clashed, NOT_SILENTLY, `${short(id)} came to nothing.`);
        if (clashed) world.count('work', 'tag attached to two machines');
      }
    },

    async checkAtRest(tablet, screen) {
      const register = await readRegister(world.database.db, world.siteId);
      for (const tag of TAGS) {
        const [shown, stored] = [viewEquipment(screen), register].map(
          (each) => equipmentOfTag(each, tag)?.id,
        );
        ensure(
          shown === stored,
          ONE_MACHINE,
          `${tablet.name} has ${tag} on ${shown}, not ${stored}.`,
        );
      }
    },
  };
}
