/**
 * pg-boss hands a cluster's work to whichever process has a free thread. A ticket names no run:
 * its holder takes the one whose turn it is, so accounts share a cluster as they share one server.
 */
import type { FastifyBaseLogger } from 'fastify';
import PgBoss from 'pg-boss';

const QUEUE = 'simulations';
/** A ticket is held for as long as its run takes. pg-boss allows less than a day. */
const TICKET = { name: QUEUE, expireInSeconds: 23 * 3600 };

export interface Tickets {
  /** Makes sure that there is a ticket for each waiting run. */
  cover(waiting: number): Promise<void>;
  /** Calls `work` for each ticket, `threads` at a time. */
  serve(threads: number, work: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

export async function openTickets(url: string, log: FastifyBaseLogger): Promise<Tickets> {
  const boss = new PgBoss({ connectionString: url, max: 2, schedule: false });
  boss.on('error', ({ message }) => log.warn(`The queue cannot be read: ${message}`));
  await boss.start();
  // The simulations table knows what to run again, so a ticket is never retried.
  await boss.createQueue(QUEUE, { name: QUEUE, retryLimit: 0 });
  return {
    async cover(waiting) {
      const missing = waiting - (await boss.getQueueSize(QUEUE));
      if (missing > 0) await boss.insert(Array.from({ length: missing }, () => TICKET));
    },
    async serve(threads, work) {
      for (let thread = 0; thread < threads; thread++) {
        await boss.work(QUEUE, { pollingIntervalSeconds: 0.5 }, work);
      }
    },
    close: () => boss.stop({ timeout: 2000 }),
  };
}
