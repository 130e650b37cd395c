/** The packed package, outside the checkout, where only its production dependencies can be found. */
import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fileCalls, fixture } from '../data/support.ts';
import { scratchPath } from '../support/hdf5.ts';
import { register, succeed } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

function unpackPackage(): string {
  const folder = scratchPath('install');
  mkdirSync(folder);
  const pack = `npm pack --ignore-scripts --silent --pack-destination "${folder}"`;
  execFileSync('tar', ['-xzf', execSync(pack, { encoding: 'utf8' }).trim()], { cwd: folder });
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package/package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link, 'junction');
  }
  return join(folder, 'package');
}

test(
  'the package serves the app and the notebook, reads a file and simulates',
  { timeout: 180_000 },
  async () => {
    const installed = process.env.INSTALLED_PACKAGE ?? unpackPackage();
    const program = join(installed, 'bin/separatrix.js');
    const server = await startBuiltServer({}, [process.execPath, program, 'serve']);
    onTestFinished(() => server.stop());
    const account = await register(server.url);
    const { notebook } = await succeed(account.get('/config/'));

    for (const origin of [server.url, `http://127.0.0.1:${notebook.port}`]) {
      const page = await (await fetch(origin, { headers: { accept: 'text/html' } })).text();
      const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)![1], origin));
      expect(script.headers.get('content-type')).toContain('javascript');
    }
    expect(String(await succeed(account.get('/separatrix.py')))).toContain('def ');

    const file = fileCalls(account, await account.upload(fixture('types.h5')));
    const compressed = { variable: 'y', source: '/lzf', axes: [39, 'x'] };
    await succeed(file.map('IP', [{ variable: 'x', source: '/time' }, compressed]));
    expect((await file.json('IP')).data.y).toEqual([0, 1.5, -2, 1024, 0.25]);

    const run = await waitFor(
      account,
      await startRun(account, await presetPayload(account, { steps_num: 2 })),
    );
    const current = await succeed(
      account.get(`${account.workspace}/files/${run.file!.id}/graphs/IP/`),
    );
    expect(current.data.y).toHaveLength(2);
  },
);
