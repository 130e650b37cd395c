/**
 * Limits the memory held by replies that have been computed and that their clients have not yet
 * read. A requester who has used up their share waits, and nobody waits for another requester's
 * client.
 */
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { FairQueue } from '../fairQueue.ts';
import type { Requester } from '../requester.ts';
import { Tally } from '../tally.ts';
import { refusal } from './errors.ts';

const MIB = 2 ** 20;
/** A reply up to this size fits in the socket's own buffer, and is not counted. */
export const SMALL_REPLY_BYTES = MIB / 4;
/** A reply is written in slices, small enough to show that a client on a slow link is reading. */
const SLICE_BYTES = MIB / 16;
const MAX_BYTES_PER_REQUESTER = 16 * MIB;
/** Past this total, a new reply is computed only for a requester who has none in flight. */
const CONGESTED_BYTES = 128 * MIB;
/** Past this total, the replies that have stood still for longest are cut off. */
const MAX_TOTAL_BYTES = 384 * MIB;
/** A reply that stands still for this long is cut off, if its requester needs the room. */
const STALLED_MS = 10_000;
const POLL_MS = 20;

/** Bytes that are being written to one connection. */
interface Transfer {
  requesterId: string;
  bytes: number;
  movedAt: number;
  reply: FastifyReply;
}

export class Replies {
  readonly #transfers = new Set<Transfer>();
  readonly #inFlight = new Tally();
  /** The size of a reply is known only once it exists, so few are computed at once. */
  readonly #computing: FairQueue;

  /** @param atOnce How many replies may be computed for one requester at once. */
  constructor(atOnce: number) {
    this.#computing = new FairQueue({ forEach: atOnce });
  }

  /** Starts work that may give a large reply, once its requester has room for one. */
  compute<T>(requester: Requester, work: () => Promise<T>): Promise<T> {
    return this.#computing.run(requester, async () => {
      await this.waitForRoom(requester);
      return work();
    });
  }

  async waitForRoom({ id, signal }: Requester): Promise<void> {
    while (!this.#hasRoom(id)) {
      const stalled = [...this.#transfers].filter(
        ({ requesterId, movedAt }) =>
          requesterId === id && performance.now() - movedAt > STALLED_MS,
      );
      for (const transfer of stalled) this.#cutOff(transfer);
      if (stalled.length > 0) {
        const detail =
          'Your earlier replies were not being read, and have been cut off. Read each reply as it arrives.';
        throw refusal(429, 'throttled', detail, { 'retry-after': '1' });
      }
      await setTimeout(POLL_MS);
      signal?.throwIfAborted();
    }
  }

  #hasRoom(requesterId: string): boolean {
    const own = this.#inFlight.of(requesterId);
    return own === 0 || (own < MAX_BYTES_PER_REQUESTER && this.#inFlight.total < CONGESTED_BYTES);
  }

  /** Sends the pieces as fast as the client takes them, and asks for each only when it is due. */
  stream(
    requester: Required<Requester>,
    reply: FastifyReply,
    first: Uint8Array,
    next: () => Promise<Uint8Array | undefined> = async () => undefined,
  ): Readable {
    let piece: Uint8Array | undefined = first;
    let sent = 0;
    let transfer = this.#begin(requester.id, reply, first.length);
    const nextSlice = async (): Promise<Uint8Array | null> => {
      while (piece && sent >= piece.length) {
        this.#end(transfer);
        piece = await next();
        requester.signal.throwIfAborted();
        sent = 0;
        if (piece) transfer = this.#begin(requester.id, reply, piece.length);
      }
      transfer.movedAt = performance.now();
      sent += SLICE_BYTES;
      return piece?.subarray(sent - SLICE_BYTES, sent) ?? null;
    };
    const stream = new Readable({
      read: () =>
        void nextSlice().then(
          (slice) => stream.push(slice),
          (error: Error) => stream.destroy(requester.signal.aborted ? undefined : error),
        ),
    });
    if (requester.signal.aborted) this.#end(transfer);
    else requester.signal.addEventListener('abort', () => this.#end(transfer));
    return stream;
  }

  #begin(requesterId: string, reply: FastifyReply, bytes: number): Transfer {
    if (this.#inFlight.total + bytes > MAX_TOTAL_BYTES) {
      for (const oldest of [...this.#transfers].toSorted((a, b) => a.movedAt - b.movedAt)) {
        if (this.#inFlight.total + bytes > MAX_TOTAL_BYTES) this.#cutOff(oldest);
      }
    }
    const transfer = { requesterId, bytes, reply, movedAt: performance.now() };
    this.#transfers.add(transfer);
    this.#inFlight.add(requesterId, bytes);
    return transfer;
  }

  #end(transfer: Transfer): void {
    if (this.#transfers.delete(transfer)) this.#inFlight.add(transfer.requesterId, -transfer.bytes);
  }

  #cutOff(transfer: Transfer): void {
    this.#end(transfer);
    transfer.reply.request.raw.socket.destroy();
  }
}
