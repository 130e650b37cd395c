/** In the cluster suite, its set-up names a PostgreSQL and an S3 server that all tests share. */
import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { paginateListObjectsV2 } from '@aws-sdk/client-s3';
import pg from 'pg';
import { bucketClient } from '../../src/server/storage/s3Storage.ts';

export const BUCKET = 'separatrix';
export const CREDENTIALS = { accessKeyId: 'test', secretAccessKey: 'bucket-secret' };
/** Without the last setting, the SDK would ask the network for credentials that it does not find. */
export const CREDENTIAL_SETTINGS = {
  AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
  AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
  AWS_EC2_METADATA_DISABLED: 'true',
};
const { TEST_POSTGRES_URL, TEST_S3_URL } = process.env;

export const testBucketClient = (endpoint: string) =>
  bucketClient({
    name: BUCKET,
    endpoint,
    region: 'us-east-1',
    cacheBytes: 1,
  });

export async function runSql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** Creates an empty database, and returns its settings and the bucket's. Other suites get none. */
export async function newStoreSettings(
  postgres = TEST_POSTGRES_URL,
): Promise<Record<string, string>> {
  if (!postgres || !TEST_S3_URL) return {};
  const name = `test_${randomUUID().slice(0, 8)}`;
  await runSql(postgres, `create database ${name}`);
  return {
    DATABASE_URL: new URL(name, postgres).href,
    SEPARATRIX_S3_BUCKET: BUCKET,
    SEPARATRIX_S3_ENDPOINT: TEST_S3_URL,
    ...CREDENTIAL_SETTINGS,
  };
}

/** The ids of the files whose content the store holds for a workspace. */
export async function storedIds(dataDir: string, workspaceId: string): Promise<string[]> {
  if (!TEST_S3_URL) return readdir(join(dataDir, 'files', workspaceId)).catch(() => []);
  const client = testBucketClient(TEST_S3_URL);
  const pages = paginateListObjectsV2({ client }, { Bucket: BUCKET, Prefix: `${workspaceId}/` });
  const ids: string[] = [];
  for await (const { Contents = [] } of pages)
    ids.push(...Contents.map(({ Key }) => Key!.split('/')[1]));
  client.destroy();
  return ids;
}

/** The files being received or computed, by all processes on the folder. */
export async function scratchFiles(dataDir: string): Promise<string[]> {
  const homes = TEST_S3_URL ? await readdir(dataDir) : [''];
  return (await Promise.all(homes.map((home) => readdir(join(dataDir, home, 'scratch'))))).flat();
}
