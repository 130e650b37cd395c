import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { CREDENTIALS, newStoreSettings, runSql, storedIds } from '../support/clusterSettings.ts';
import { dischargeFile, scratchPath } from '../support/hdf5.ts';
import { register, succeed } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

const CUT_AFTER_BYTES = 2 ** 20;

/** Serves the test's bucket as a limited store would: it lists no uploads, and cuts long downloads. */
async function startLimitedStore(endpoint: string) {
  const store = createServer((call, answer) => {
    const { method, url, headers } = call;
    if (method === 'GET' && /[?&]uploads\b/.test(url!))
      return void answer.writeHead(501).end('<Error><Code>NotImplemented</Code></Error>');
    const passed = request(endpoint, { method, path: url, headers }, (reply) => {
      answer.writeHead(reply.statusCode!, reply.headers);
      let sent = 0;
      reply.on('end', () => answer.end());
      reply.on('data', (chunk) => {
        sent += chunk.length;
        if (sent <= CUT_AFTER_BYTES) return void answer.write(chunk);
        reply.destroy();
        answer.socket?.end();
      });
    });
    call.pipe(passed);
  }).listen(0, '127.0.0.1');
  await once(store, 'listening');
  onTestFinished(() => void store.close());
  return `http://127.0.0.1:${(store.address() as AddressInfo).port}`;
}

test('a lesser store, reached with a profile, gives whole downloads and deletes', async () => {
  const {
    AWS_ACCESS_KEY_ID: _id,
    AWS_SECRET_ACCESS_KEY: _key,
    ...stores
  } = await newStoreSettings();
  const profiles = scratchPath('credentials');
  writeFileSync(
    profiles,
    `[lab]\naws_access_key_id = ${CREDENTIALS.accessKeyId}\naws_secret_access_key = ${CREDENTIALS.secretAccessKey}\n`,
  );
  const server = await startBuiltServer({
    ...stores,
    SEPARATRIX_S3_ENDPOINT: await startLimitedStore(stores.SEPARATRIX_S3_ENDPOINT),
    AWS_SHARED_CREDENTIALS_FILE: profiles,
    AWS_PROFILE: 'lab',
  });
  onTestFinished(() => server.stop());
  const account = await register(server.url);
  const path = dischargeFile({ frames: 40, nr: 129, nz: 129 });
  const content = readFileSync(path);
  expect(content.length).toBeGreaterThan(2 * CUT_AFTER_BYTES);
  const file = `${account.workspace}/files/${(await account.upload(path)).id}/`;

  expect((await succeed(account.get(`${file}download/`))).equals(content)).toBe(true);
  const part = await account.get(`${file}download/`, { range: 'bytes=1000-2000999' });
  expect(part.body.equals(content.subarray(1000, 2_001_000))).toBe(true);

  await succeed(account.delete(file));
  expect(await storedIds(server.dataDir, account.workspaceId)).toEqual([]);
  expect(await runSql(stores.DATABASE_URL, 'select key from loose_objects')).toEqual([]);
});
