import { createReadStream, createWriteStream } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  AbortMultipartUploadCommand,
  ListMultipartUploadsCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  paginateListObjectsV2,
  ListObjectsV2Command,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { Outage, outageOf } from '../outage.ts';
import type { BucketSettings } from '../settings.ts';
import { FileCache } from './fileCache.ts';
import { resumingStream } from './resumingStream.ts';
import { scratchFiles } from './scratch.ts';
import type { ReleaseFile, Storage } from './storage.ts';

const MIN_PART_BYTES = 8 * 2 ** 20;
const MAX_PARTS = 10_000;

/** The SDK finds the credentials: in the environment, in a profile, or from the machine's role. */
export function bucketClient({ endpoint, region }: BucketSettings): S3Client {
  // Its notice about future versions of Node would break up the log's JSON lines.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  return new S3Client({
    endpoint,
    region,
    followRegionRedirects: true,
    defaultsMode: 'standard',
    forcePathStyle: endpoint !== undefined,
    // Not every S3 server knows the newer checksums.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: 5000,
      socketTimeout: 60_000,
      // A slow download holds its socket, and must not hold up the others.
      httpAgent: { maxSockets: Infinity },
      httpsAgent: { maxSockets: Infinity },
    },
  });
}

/** Whether the store has refused a request or does not support it, so that asking again would not help. */
function isRefusal(error: unknown): boolean {
  const status = error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;
  return [400, 403, 404, 405, 501].includes(status ?? 0);
}

function rethrow(error: unknown): never {
  if (error instanceof NoSuchKey) throw Object.assign(error, { code: 'ENOENT' });
  throw (
    outageOf(error) ?? new Outage('storage_unavailable', 'The file store cannot be reached.', error)
  );
}

/** @param folder The folder that holds this process's `scratch` and `cache` folders. */
export async function openS3Storage(
  settings: BucketSettings,
  folder: string,
  release: ReleaseFile,
): Promise<Storage> {
  const client = bucketClient(settings);
  const Bucket = settings.name;
  const cache = new FileCache(join(folder, 'cache'), settings.cacheBytes, release);
  await client.send(new ListObjectsV2Command({ Bucket, MaxKeys: 1 })).catch((error: Error) => {
    throw new Error(`The bucket ${Bucket} cannot be opened: ${error.message}`, { cause: error });
  });

  const read: Storage['read'] = async (Key, range) => {
    return resumingStream(async (offset) => {
      const start = (range?.start ?? 0) + offset;
      const Range = range || start > 0 ? `bytes=${start}-${range?.end ?? ''}` : undefined;
      const { Body } = await client
        .send(new GetObjectCommand({ Bucket, Key, Range }))
        .catch(rethrow);
      return Body as Readable;
    });
  };

  /** The parts that a killed process sent are billed, though no listing of objects shows them. */
  async function abortUploads(Prefix: string): Promise<void> {
    const { Uploads = [] } = await client.send(new ListMultipartUploadsCommand({ Bucket, Prefix }));
    for (const { Key, UploadId } of Uploads)
      await client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId }));
  }

  async function remove(Key: string): Promise<void> {
    await cache.forget(Key);
    await client.send(new DeleteObjectCommand({ Bucket, Key })).catch(rethrow);
    await abortUploads(Key).catch((error: unknown) => isRefusal(error) || rethrow(error));
  }

  return {
    withScratchFile: scratchFiles(join(folder, 'scratch'), release),
    read,
    remove,
    async store(scratchPath, Key) {
      const { size } = await stat(scratchPath);
      const partSize = Math.max(MIN_PART_BYTES, Math.ceil(size / MAX_PARTS));
      const params = { Bucket, Key, Body: createReadStream(scratchPath) };
      await new Upload({ client, params, partSize })
        .done()
        .catch(rethrow)
        .finally(() => params.Body.destroy());
      await release(scratchPath);
      // A new file is usually opened next, so the scratch file becomes its cached copy.
      await cache.use(
        Key,
        (path) => rename(scratchPath, path),
        async () => {},
      );
    },
    withLocalFile(key, task) {
      const download = async (path: string): Promise<void> =>
        pipeline(await read(key), createWriteStream(path)).catch(rethrow);
      return cache.use(key, download, task);
    },
    async removeFolder(name) {
      const pages = paginateListObjectsV2({ client }, { Bucket, Prefix: `${name}/` });
      for await (const { Contents = [] } of pages)
        for (const { Key } of Contents) await remove(Key!);
    },
  };
}
