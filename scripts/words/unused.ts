// Part of `npm run lint`: a message that no code uses is dead weight for every translator.
import { readdirSync, readFileSync } from 'node:fs';
import placeholders from '../../shared/words/placeholders.json' with { type: 'json' };
import { idsUsedIn } from './usage.ts';

const code = ['shared', 'server', 'web', 'scripts/words']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|\/testing\//.test(path))
  .map((path) => readFileSync(path, 'utf8'));
const ids = Object.keys(placeholders);
const used = new Set(idsUsedIn(code.join('\n'), ids));

for (const id of ids.filter((each) => !used.has(each))) {
  console.error(
    `Nothing uses ${id}. Remove it from shared/words/en.po, and run \`npm run words\`.`,
  );
  process.exitCode = 1;
}
