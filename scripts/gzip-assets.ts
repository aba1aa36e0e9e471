import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

const WORTH_PACKING = /^assets\/.*\.(m?js|css|wasm)$/;

/** Writes `name.gz` beside each asset, so that the server need not pack 4 MB for every tablet. */
export function gzipAssets(): Plugin {
  return {
    name: 'gzip-assets',
    writeBundle({ dir = '' }, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (!WORTH_PACKING.test(name)) continue;
        const content = file.type === 'chunk' ? file.code : file.source;
        writeFileSync(join(dir, `${name}.gz`), gzipSync(content));
      }
    },
  };
}
