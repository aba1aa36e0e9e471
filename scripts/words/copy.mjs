// The built server reads the catalogues from beside its code.
import { cpSync } from 'node:fs';

cpSync('shared/words', 'dist/shared/words', {
  recursive: true,
  filter: (path) => !/\.(ts|json)$/.test(path),
});
