import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../../src/server/server.ts';
import { readSettings } from '../../src/server/settings.ts';
import { newStoreSettings } from './clusterSettings.ts';
import { Client, register } from './serverClient.ts';

export * from './serverClient.ts';

/** The real server, in this process, on a free port and a folder of its own. */
export async function startTestServer(env: Record<string, string> = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), 'separatrix-'));
  const server = await startServer(
    readSettings({
      PORT: '0',
      SEPARATRIX_DATA_DIR: dataDir,
      SEPARATRIX_RATE_LIMIT_FACTOR: '1000',
      ...(await newStoreSettings()),
      ...env,
    }),
  ).catch(async (error) => {
    await rm(dataDir, { recursive: true });
    throw error;
  });
  return {
    url: server.url,
    services: server.services,
    dataDir,
    client: (headers?: Record<string, string>) => new Client(server.url, headers),
    register: (details?: object) => register(server.url, details),
    async close() {
      await server.close();
      await rm(dataDir, { recursive: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
