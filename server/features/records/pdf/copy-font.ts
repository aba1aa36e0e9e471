// The build runs this from dist.
import { copyFileSync } from 'node:fs';
import { builtPath, FONTS, LICENCES, packagedPath } from './font.ts';

for (const file of [...Object.values(FONTS), ...LICENCES])
  copyFileSync(packagedPath(file), builtPath(file));
