import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { gzipAssets } from './scripts/gzip-assets.ts';
import { words } from './scripts/words/vite-plugin.ts';

/** The console and the API reference, added to the tablet app's output. */
export default defineConfig({
  root: 'web',
  build: {
    outDir: '../dist/web',
    emptyOutDir: false,
    reportCompressedSize: false,
    // The API reference is one large library.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: ['web/console.html', 'web/api-reference.html'] },
  },
  plugins: [react(), words(), gzipAssets()],
});
