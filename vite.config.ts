import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { words } from './scripts/words/vite-plugin.ts';

/** The tablet app. It is built alone, so that it loads and precaches nothing of the console's. */
export default defineConfig({
  root: 'web',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    // The oldest that `web/public/check-browser.js` lets in, and that docs/install.md names.
    target: ['chrome111', 'safari16.4', 'ios16.4', 'firefox121'],
  },
  plugins: [
    react(),
    words(),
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
