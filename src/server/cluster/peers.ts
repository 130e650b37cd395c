/**
 * The processes of a cluster reach each other through PostgreSQL, so none needs another's address.
 * Each holds an advisory lock while it lives, and listens on a channel that is named by its id.
 */
import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import { sql } from 'kysely';
import pg from 'pg';
import type { Database } from '../db/database.ts';
import { connectionOptions } from '../db/postgres.ts';
import { Outage } from '../outage.ts';

/** A notification must be shorter than 8000 bytes, so a message is sent in chunks. */
const CHUNKS = /.{1,7800}/g;
const LIVENESS_CHECK_MS = 1000;
const MAX_CALL_MS = 10 * 60_000;

type Reply = { type: 'answer'; answer: unknown } | { type: 'failure' };
type Message = { callId: string } & ({ type: 'call'; from: string; call: unknown } | Reply);

interface PeerOptions {
  /** The id of this process. */
  id: string;
  db: Database;
  url: string;
  log: FastifyBaseLogger;
}

const noAnswer = (): Outage =>
  new Outage('runner_unavailable', 'The server that holds this run does not answer.');

export class Peers {
  readonly #options: PeerOptions;
  readonly #pendingCalls = new Map<string, (reply: Reply) => void>();
  #answer: (call: never) => Promise<unknown> = () => Promise.reject(noAnswer());
  #client: pg.Client | undefined;

  constructor(options: PeerOptions) {
    this.#options = options;
  }

  /** Sets the function that answers the calls of other processes. Calls and answers travel as JSON. */
  answerWith(answer: (call: never) => Promise<unknown>): void {
    this.#answer = answer;
  }

  /** Takes this process's lock and starts to listen. It does nothing if it is already connected. */
  async join(): Promise<void> {
    if (this.#client) return;
    const { id, url, log } = this.#options;
    const client = new pg.Client(connectionOptions(url));
    this.#client = client;
    const leave = (): void => void (this.#client === client && this.leave());
    let text = '';
    client.on('error', leave).on('notification', ({ payload = '' }) => {
      // The chunks of one message arrive together and in order. Each says how many more follow it.
      const [remaining, chunk] = payload.split(' ');
      text += chunk;
      if (remaining !== '0') return;
      const json = Buffer.from(text, 'base64').toString();
      text = '';
      this.#receive(json).catch((err: unknown) => log.warn({ err }));
    });
    try {
      await client.connect();
      // With these settings, PostgreSQL frees the lock of a machine that vanished within a minute.
      await client.query('set tcp_keepalives_idle = 20; set tcp_keepalives_interval = 3');
      await client.query(`listen ${client.escapeIdentifier(id)}`);
      await client.query('select pg_advisory_lock(hashtextextended($1, 0))', [id]);
    } catch (error) {
      leave();
      throw error;
    }
  }

  async leave(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    for (const settle of this.#pendingCalls.values()) settle({ type: 'failure' });
    await client?.end();
  }

  async isAlive(peerId: string): Promise<boolean> {
    const { rows } = await sql<{ free: boolean }>`
      select pg_try_advisory_xact_lock_shared(hashtextextended(${peerId}, 0)) as free`.execute(
      this.#options.db,
    );
    return !rows[0].free;
  }

  async #send(peerId: string, message: Message): Promise<void> {
    const chunks = Buffer.from(JSON.stringify(message)).toString('base64').match(CHUNKS)!;
    const numbered = chunks.map((chunk, index) => `${chunks.length - 1 - index} ${chunk}`);
    await sql`select pg_notify(${peerId}, chunk) from unnest(${numbered}::text[]) chunk`.execute(
      this.#options.db,
    );
  }

  async #receive(json: string): Promise<void> {
    const message: Message = JSON.parse(json);
    if (message.type !== 'call') return this.#pendingCalls.get(message.callId)?.(message);
    const reply = await this.#answer(message.call as never).then(
      (answer): Reply => ({ type: 'answer', answer }),
      (): Reply => ({ type: 'failure' }),
    );
    await this.#send(message.from, { callId: message.callId, ...reply });
  }

  /** Sends a call to another process. It rejects with an `Outage` if that process fails or dies. */
  async ask<Answer>(peerId: string, call: unknown): Promise<Answer> {
    if (!this.#client || !(await this.isAlive(peerId))) throw noAnswer();
    const callId = randomUUID();
    const deadline = Date.now() + MAX_CALL_MS;
    let watchdog: NodeJS.Timeout | undefined;
    return new Promise<Answer>((resolve, reject) => {
      this.#pendingCalls.set(callId, (reply) =>
        reply.type === 'answer' ? resolve(reply.answer as Answer) : reject(noAnswer()),
      );
      watchdog = setInterval(() => {
        this.isAlive(peerId).then((isAlive) => {
          if (!isAlive || Date.now() > deadline) reject(noAnswer());
        }, reject);
      }, LIVENESS_CHECK_MS);
      this.#send(peerId, { type: 'call', callId, from: this.#options.id, call }).catch(reject);
    }).finally(() => {
      clearInterval(watchdog);
      this.#pendingCalls.delete(callId);
    });
  }
}
