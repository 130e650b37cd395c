/**
 * The processes of a cluster reach each other through PostgreSQL, so none needs another's address.
 * Each holds an advisory lock while it lives, and listens on a channel of its own.
 */
import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import { sql } from 'kysely';
import pg from 'pg';
import type { Database } from '../db/database.ts';
import { connectionOptions } from '../db/postgres.ts';
import { Outage } from '../outage.ts';

/** A notification holds under 8000 bytes. */
const CHUNKS = /.{1,7800}/g;
const CHECK_MS = 1000;
const LONGEST_CALL_MS = 10 * 60_000;

type Message<Call, Answer> = { id: string } & (
  | { from: string; call: Call }
  | { answer?: Answer; failed?: true }
);

const noAnswer = (): Outage =>
  new Outage('runner_unavailable', 'The server that holds this run does not answer.');

export class Peers<Call, Answer> {
  readonly #name: string;
  readonly #db: Database;
  readonly #url: string;
  readonly #log: FastifyBaseLogger;
  readonly #answer: (call: Call) => Promise<Answer>;
  readonly #waiting = new Map<string, (reply: { answer?: Answer; failed?: true }) => void>();
  #client: pg.Client | undefined;

  constructor(
    { name, db, url, log }: { name: string; db: Database; url: string; log: FastifyBaseLogger },
    answer: (call: Call) => Promise<Answer>,
  ) {
    [this.#name, this.#db, this.#url, this.#log, this.#answer] = [name, db, url, log, answer];
  }

  /** Does nothing while the connection stands. */
  async join(): Promise<void> {
    if (this.#client) return;
    const client = (this.#client = new pg.Client(connectionOptions(this.#url)));
    const leave = (): void => void (this.#client === client && this.leave());
    let text = '';
    client.on('error', leave).on('notification', ({ payload = '' }) => {
      // The chunks of one transaction arrive together and in order. The last is number 0.
      const [remaining, chunk] = payload.split(' ');
      text += chunk;
      if (remaining !== '0') return;
      const json = Buffer.from(text, 'base64').toString();
      text = '';
      this.#receive(json).catch((error: unknown) => this.#log.warn({ err: error }));
    });
    try {
      await client.connect();
      // So that the lock of a machine that vanished is freed within a minute.
      await client.query('set tcp_keepalives_idle = 20; set tcp_keepalives_interval = 3');
      await client.query(`listen ${client.escapeIdentifier(this.#name)}`);
      await client.query('select pg_advisory_lock(hashtextextended($1, 0))', [this.#name]);
    } catch (error) {
      leave();
      throw error;
    }
  }

  async leave(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    for (const settle of this.#waiting.values()) settle({ failed: true });
    await client?.end();
  }

  async isAlive(name: string): Promise<boolean> {
    const { rows } = await sql<{ free: boolean }>`
      select pg_try_advisory_xact_lock_shared(hashtextextended(${name}, 0)) as free`.execute(
      this.#db,
    );
    return !rows[0].free;
  }

  async #send(to: string, message: Message<Call, Answer>): Promise<void> {
    const chunks = Buffer.from(JSON.stringify(message)).toString('base64').match(CHUNKS)!;
    const numbered = chunks.map((chunk, index) => `${chunks.length - 1 - index} ${chunk}`);
    await sql`select pg_notify(${to}, chunk) from unnest(${numbered}::text[]) chunk`.execute(
      this.#db,
    );
  }

  async #receive(json: string): Promise<void> {
    const message: Message<Call, Answer> = JSON.parse(json);
    if (!('call' in message)) return this.#waiting.get(message.id)?.(message);
    const reply = await this.#answer(message.call).then(
      (answer) => ({ answer }),
      () => ({ failed: true as const }),
    );
    await this.#send(message.from, { id: message.id, ...reply });
  }

  async ask(name: string, call: Call): Promise<Answer> {
    if (!this.#client || !(await this.isAlive(name))) throw noAnswer();
    const [id, deadline] = [randomUUID(), Date.now() + LONGEST_CALL_MS];
    let watch: NodeJS.Timeout | undefined;
    return new Promise<Answer>((resolve, reject) => {
      this.#waiting.set(id, ({ answer, failed }) =>
        failed ? reject(noAnswer()) : resolve(answer!),
      );
      watch = setInterval(() => {
        this.isAlive(name).then((isAlive) => {
          if (!isAlive || Date.now() > deadline) reject(noAnswer());
        }, reject);
      }, CHECK_MS);
      this.#send(name, { id, from: this.#name, call }).catch(reject);
    }).finally(() => {
      clearInterval(watch);
      this.#waiting.delete(id);
    });
  }
}
