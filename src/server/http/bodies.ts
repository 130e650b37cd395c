/**
 * Receives JSON bodies. Only a small one is kept in memory while it arrives: a larger one goes to a
 * scratch file, and waits there until a thread is free to parse it.
 */
import { createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { FastifyInstance } from 'fastify';
import { formatFileSize } from '../../model/fileSize.ts';
import type { Core } from '../core.ts';
import { FairQueue } from '../fairQueue.ts';
import type { Requester } from '../requester.ts';
import { Tally } from '../tally.ts';
import { Thread } from '../threads/thread.ts';
import {
  readBody,
  type BodyReading,
  type BodyRules,
  type readSpooledBody,
  type SpooledBody,
} from './bodyReading.ts';
import { invalid, refusal, type ApiError } from './errors.ts';

const MIB = 2 ** 20;
/** This is the usual limit on a body. Up to this size, parsing takes less time than starting a thread. */
export const PLAIN_BODY_BYTES = MIB;
const MAX_IN_MEMORY_BYTES = 64 * 1024;
/** Bodies up to this size have a thread of their own, so that they never wait for the largest. */
const MAX_MEDIUM_BODY_BYTES = 8 * MIB;
const MAX_IN_FLIGHT_BYTES_EACH = 256 * MIB;
/** A body is written to its scratch file, to the database's log, and to the database. */
const COPIES_ON_DISK = 3;
/** The next large body waits while a handler stores this one, but not while it does long work. */
const MAX_STORING_MS = 10_000;

/** Leaves every JSON body unread, for `Bodies` to receive once the route is known. */
export function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', (_request, _payload, done) => done(null));
  // Clients often label every request as JSON, also those with nothing to send.
  app.addHook('onRequest', async ({ headers }) => {
    if (headers['content-length'] === '0') delete headers['content-type'];
  });
}

const tooLarge = (limit: number): ApiError =>
  refusal(413, 'too_large', `The request body is larger than ${formatFileSize(limit)}.`);

const tooManyBodies = (): ApiError =>
  refusal(
    429,
    'throttled',
    `You may have ${formatFileSize(MAX_IN_FLIGHT_BYTES_EACH)} of requests under way at once. Send this one again when the others have been answered.`,
    { 'retry-after': '10' },
  );

async function* chunksOf(message: IncomingMessage, limit: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of message.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > limit) break;
      yield chunk;
    }
  } catch {
    throw invalid(null, 'The request body was cut short.', 'aborted');
  } finally {
    // The rest is discarded, or a client that is still sending would never read the answer.
    message.resume();
  }
  if (size > limit) throw tooLarge(limit);
}

/** Reads the start of a body into memory. `overflow` is the chunk that did not fit, if there is more. */
async function readStart(
  chunks: AsyncGenerator<Buffer>,
  maxBytes: number,
): Promise<{ start: Buffer; overflow?: Buffer }> {
  const bytes = Buffer.allocUnsafe(maxBytes);
  for (let length = 0; ;) {
    const { value: chunk } = await chunks.next();
    if (!chunk || length + chunk.length > maxBytes) {
      return { start: bytes.subarray(0, length), overflow: chunk };
    }
    length += chunk.copy(bytes, length);
  }
}

function readInThread(spooled: SpooledBody, signal?: AbortSignal): Promise<BodyReading> {
  return new Thread<{ readSpooledBody: typeof readSpooledBody }>('body').useOnce(signal, (thread) =>
    thread.call('readSpooledBody', spooled),
  );
}

export interface IncomingBody {
  message: IncomingMessage;
  requester: Requester;
  /** The largest body that the route accepts, in bytes. */
  limit: number;
  rules: BodyRules;
}

export class Bodies {
  readonly #core: Core;
  readonly #inFlight = new Tally();
  readonly #mediumBodies = new FairQueue({ inAll: 1, forEach: 1 });
  readonly #largeBodies = new FairQueue({ inAll: 1, forEach: 1 });

  constructor(core: Core) {
    this.#core = core;
  }

  /** The body counts against its requester until `handle` ends. */
  async receive<T>(
    incoming: IncomingBody,
    handle: (reading: BodyReading) => Promise<T>,
  ): Promise<T> {
    const { message, requester, limit, rules } = incoming;
    const announced = Number(message.headers['content-length'] ?? 0);
    if (announced > limit) throw tooLarge(limit);
    if (announced > MAX_IN_MEMORY_BYTES) this.#core.disk.assertRoom(COPIES_ON_DISK * announced);
    const chunks = chunksOf(message, limit);
    const { start, overflow } = await readStart(
      chunks,
      Math.min(announced || Infinity, MAX_IN_MEMORY_BYTES),
    );
    if (!overflow) return handle(readBody(start, rules));

    const inFlight = this.#inFlight;
    let counted = 0;
    async function* wholeBody(): AsyncGenerator<Buffer> {
      let size = 0;
      for (
        let chunk = Buffer.concat([start, overflow!]);
        chunk;
        chunk = (await chunks.next()).value
      ) {
        size += chunk.length;
        // A body that announces its length is counted at once, and any other as it arrives.
        const more = Math.max(announced, size) - counted;
        if (inFlight.of(requester.id) + more > MAX_IN_FLIGHT_BYTES_EACH) throw tooManyBodies();
        inFlight.add(requester.id, more);
        counted += more;
        yield chunk;
      }
    }
    try {
      return await this.#core.storage.withScratchFile(async (path) => {
        await pipeline(wholeBody(), createWriteStream(path));
        return this.#readSpooled(path, counted, incoming, handle);
      });
    } finally {
      inFlight.add(requester.id, -counted);
      await chunks.return(undefined);
    }
  }

  async #readSpooled<T>(
    path: string,
    size: number,
    { requester, rules }: IncomingBody,
    handle: (reading: BodyReading) => Promise<T>,
  ): Promise<T> {
    if (size <= PLAIN_BODY_BYTES) return handle(readBody(await readFile(path), rules));
    const queue = size <= MAX_MEDIUM_BODY_BYTES ? this.#mediumBodies : this.#largeBodies;
    const leave = await queue.enter(requester);
    let overdue: NodeJS.Timeout | undefined;
    try {
      const reading = await readInThread({ path, rules }, requester.signal);
      if (rules.takesTextFile) reading.textFile = { path, size: (await stat(path)).size };
      else if (rules.textField) reading.body[rules.textField] = await readFile(path, 'utf8');
      overdue = setTimeout(leave, MAX_STORING_MS);
      return await handle(reading);
    } finally {
      clearTimeout(overdue);
      leave();
    }
  }
}
