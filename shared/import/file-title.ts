import { storable } from '../text.ts';

/** A checklist's title, where its sheets give none: the file's name, without folders or an ending. */
export function titleOfFile(fileName: string): string {
  const name = fileName.split('/').at(-1) ?? '';
  return storable(name.replace(/(?<=.)\.[^.]*$/, '')).trim() || 'Checklist';
}
