import { type Library, openLibrary } from '../../shared/documents/library.ts';
import type { Mirror } from './mirror.ts';
import { viewRegister } from './register.ts';

const opened = new WeakMap<Mirror, { from: unknown[]; library: Library }>();

/** It is the same object until a document or the register changes. */
export function viewLibrary(mirror: Mirror): Library {
  const from = [mirror.rows('document'), viewRegister(mirror)] as const;
  const known = opened.get(mirror);
  if (known?.from.every((each, index) => each === from[index])) return known.library;
  const library = openLibrary(...from);
  opened.set(mirror, { from: [...from], library });
  return library;
}
