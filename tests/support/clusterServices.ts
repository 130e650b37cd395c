/** A real PostgreSQL and a real SeaweedFS, on loopback, with their data in temporary folders. */
import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { BUCKET, CREDENTIALS, runSql, testBucketClient } from './clusterSettings.ts';

/** Picks a port below those that the system hands out, so that nothing takes it during a restart. */
async function freePort(taken: number[] = []): Promise<number> {
  const port = randomInt(20_000, 30_000);
  const probe = createServer().listen(port, '127.0.0.1');
  const isFree = await once(probe, 'listening').then(Boolean, () => false);
  await new Promise((resolve) => probe.close(resolve));
  return isFree && !taken.includes(port) ? port : freePort(taken);
}

async function launch(
  program: string,
  words: string[],
  options: SpawnOptions,
  isReady: () => Promise<unknown>,
) {
  const child = spawn(program, words, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const deadline = Date.now() + 120_000;
  while (
    !(await isReady().then(
      () => true,
      () => false,
    ))
  ) {
    if (child.exitCode !== null || Date.now() > deadline) {
      child.kill('SIGKILL');
      throw new Error(`${program} did not start.\n${log}`);
    }
    await setTimeout(100);
  }
  return async (signal: NodeJS.Signals) => void (child.kill(signal), await exited);
}

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name: string): string {
  const debian = '/usr/lib/postgresql';
  return existsSync(debian)
    ? join(debian, readdirSync(debian).toSorted().at(-1)!, 'bin', name)
    : name;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
function unprivilegedFolder(program: string) {
  const folder = mkdtempSync(join(tmpdir(), `separatrix-${program}-`));
  const options: SpawnOptions = { cwd: folder };
  if (process.getuid?.() === 0) {
    const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
    Object.assign(options, { uid: id('-u'), gid: id('-g') });
    chownSync(folder, options.uid!, options.gid!);
  }
  return { folder, options };
}

/** Starts a pooler in session mode, otherwise with its default settings, in front of one database. */
export async function startPgBouncer(databaseUrl: string) {
  const { folder, options } = unprivilegedFolder('pgbouncer');
  const url = new URL(databaseUrl);
  const port = await freePort();
  const settings = `[databases]
* = host=127.0.0.1 port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = session
default_pool_size = 40`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  url.port = `${port}`;
  const program = existsSync('/usr/sbin/pgbouncer') ? '/usr/sbin/pgbouncer' : 'pgbouncer';
  const end = await launch(program, ['pgbouncer.ini'], options, () => runSql(url.href, 'select 1'));
  return {
    url: url.href,
    async close() {
      await end('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function startPostgres() {
  const { folder, options } = unprivilegedFolder('postgres');
  const setUp = '-U test -A trust -E UTF8 --no-locale --no-sync'.split(' ');
  execFileSync(postgresProgram('initdb'), ['-D', folder, ...setUp], options);
  const port = await freePort();
  const url = `postgres://test:database-secret@127.0.0.1:${port}/postgres`;
  const words = ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F', '-N', '200'];
  const start = () =>
    launch(postgresProgram('postgres'), words, options, () => runSql(url, 'select 1'));
  let end = await start();
  return {
    url,
    stop: () => end('SIGINT'),
    start: async () => void (end = await start()),
    async close() {
      await end('SIGQUIT');
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function startSeaweed() {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-seaweed-'));
  const { accessKeyId: accessKey, secretAccessKey: secretKey } = CREDENTIALS;
  const identity = { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const ports: Record<string, number> = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const name of [`${part}.port`, `${part}.port.grpc`])
      ports[name] = await freePort(Object.values(ports));
  }
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 256,
    'volume.max': 50,
    'volume.minFreeSpace': '1MiB',
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.localSocket': join(folder, 's3.sock'),
    's3.config': join(folder, 's3.json'),
    's3.port.iceberg': 0,
  };
  const url = `http://127.0.0.1:${ports['s3.port']}`;
  const client = testBucketClient(url);
  const words = ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
  const end = await launch(
    'weed',
    words,
    { cwd: folder, env: { PATH: process.env.PATH } },
    async () => {
      await client.send(new CreateBucketCommand({ Bucket: BUCKET })).catch(() => {});
      await client.send(
        new PutObjectCommand({ Bucket: BUCKET, Key: 'ready', Body: 'x'.repeat(9999) }),
      );
    },
  );
  return {
    url,
    async close() {
      await end('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
