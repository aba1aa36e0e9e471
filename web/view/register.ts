import { buildRegister, type Register } from '../../shared/equipment/register.ts';
import type { Rows, RowType } from '../../shared/protocol/rows.ts';

/** The part of a `Mirror` that the register is made from. */
interface Replica {
  row<Type extends RowType>(type: Type, key: string): Rows[Type] | undefined;
  rows<Type extends RowType>(type: Type): Rows[Type][];
}

const built = new WeakMap<Replica, { from: unknown[]; register: Register }>();

/** The register as the replica has it. It is the same object until one of its rows changes. */
export function viewRegister(mirror: Replica): Register {
  const from = [
    mirror.rows('checklist'),
    mirror.rows('checklistVersion'),
    mirror.rows('equipment'),
  ] as const;
  const known = built.get(mirror);
  if (known?.from.every((rows, index) => rows === from[index])) return known.register;

  const [, versions, entries] = from;
  const latest = versions.filter(
    ({ id, version }) => mirror.row('checklist', id)?.latestVersion === version,
  );
  const register = buildRegister(latest, entries);
  built.set(mirror, { from: [...from], register });
  return register;
}
