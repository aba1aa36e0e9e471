import react from '@vitejs/plugin-react';
import { defineConfig, type Rolldown } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { gzipAssets } from './scripts/gzip-assets.ts';
import { words } from './scripts/words/vite-plugin.ts';

/** Each brings a large library, and keeps a script of its own. */
const APART = /[\\/](camera|read-codes|pdf-pages)\.ts$/;
const SOURCE = /[\\/](web|shared)[\\/].*\.(tsx?|css)$/;

/**
 * A module goes to the first group that takes it or something that imports it. Left alone, the
 * bundler makes 140 scripts, most of a few lines, and a tablet precaches them one at a time.
 */
const SCRIPTS: Rolldown.CodeSplittingGroup[] = [
  { name: 'index', tags: ['$initial'] },
  // Sending starts while a round is still being drawn, so it must not bring the screens with it.
  { name: 'sync', test: /[\\/]web[\\/]sync[\\/]/ },
  {
    name: 'screens',
    test: (id) => SOURCE.test(id) && !APART.test(id) && !id.includes('node_modules'),
  },
];

/** The tablet app. It is built alone, so that it loads and precaches nothing of the console's. */
export default defineConfig({
  root: 'web',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    rolldownOptions: { output: { codeSplitting: { groups: SCRIPTS } } },
    // The oldest that `web/public/check-browser.js` lets in, and that docs/install.md names.
    target: ['chrome111', 'safari16.4', 'ios16.4', 'firefox121'],
  },
  plugins: [
    react(),
    words(),
    gzipAssets(),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'sw',
      filename: 'service-worker.ts',
      injectRegister: false,
      injectManifest: {
        rollupFormat: 'iife',
        globPatterns: ['**/*.{html,js,mjs,css,svg,png,wasm,pfb,bcmap}'],
      },
      manifest: {
        id: '/',
        name: 'ShiftCheck',
        short_name: 'ShiftCheck',
        description: 'Inspection rounds that work without signal',
        display: 'standalone',
        background_color: '#f2f4f5',
        theme_color: '#173a5a',
        icons: [
          { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
          { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
          { src: 'icon-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
        ],
      },
    }),
  ],
});
