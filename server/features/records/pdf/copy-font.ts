// The build runs this from dist.
import { copyFileSync } from 'node:fs';
import { builtPath, FONT, FONT_LICENCE, packagedPath } from './font.ts';

for (const file of [FONT, FONT_LICENCE]) copyFileSync(packagedPath(file), builtPath(file));
