// Rebuilds and restarts the server on change, and serves the app with hot reloading in front of it.
import { spawn } from 'node:child_process';
import { build, createServer } from 'vite';

await build({ mode: 'node' });
await build({ mode: 'node', build: { watch: {}, emptyOutDir: false } });
await build({ mode: 'notebook', build: { watch: {} } });
spawn(
  process.execPath,
  ['--enable-source-maps', '--watch-path=dist/node', 'bin/separatrix.js', 'serve'],
  {
    stdio: 'inherit',
  },
);

process.env.NODE_ENV = 'development';
const app = await createServer({ logLevel: 'info' });
await app.listen();
app.printUrls();
