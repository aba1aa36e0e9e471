import { buildRegister, type Register } from '../../shared/equipment/register.ts';
import type { Mirror } from './mirror.ts';

const built = new WeakMap<Mirror, { from: unknown[]; register: Register }>();

/** The register as the replica has it. It is the same object until one of its rows changes. */
export function viewRegister(mirror: Mirror): Register {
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
