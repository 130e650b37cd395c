import { isIPv6, SocketAddress } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { hashSecret } from '../accounts/secrets.ts';
import { now, type Database } from '../db/database.ts';
import { refusal } from './errors.ts';

const LIMITS = {
  passwordPerAccount: { hits: 10, minutes: 5 },
  passwordPerAddress: { hits: 100, minutes: 5 },
  registration: { hits: 60, minutes: 1 },
  token: { hits: 30, minutes: 5 },
  mailPerRecipient: { hits: 5, minutes: 60 },
  mailPerAddress: { hits: 30, minutes: 60 },
  feedback: { hits: 20, minutes: 60 },
  errorReport: { hits: 30, minutes: 5 },
};
type Limit = keyof typeof LIMITS;

/** Counts live in the database, so they hold across restarts and across servers. */
export interface RateLimits {
  /** Counts one use by `who`, and throws a 429 past the limit. */
  spend(limit: Limit, who: string): Promise<void>;
  /** Counts an attempt as `spend` does, but takes the count back if the attempt succeeds. */
  guard<T>(limit: Limit, who: string, attempt: () => Promise<T>): Promise<T>;
}

/**
 * The address by which a client is counted. One IPv6 host has a whole /64, so only that prefix
 * counts.
 */
export function clientAddress({ ip }: Pick<FastifyRequest, 'ip'>): string {
  if (!isIPv6(ip)) return ip;
  const { address } = new SocketAddress({ address: ip, family: 'ipv6' });
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  const [head, tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

export function createRateLimits(db: Database, factor: number): RateLimits {
  const bucketOf = (limit: Limit, who: string): string => hashSecret(`${limit} ${who}`);

  async function spend(limit: Limit, who: string): Promise<void> {
    const { hits, minutes } = LIMITS[limit];
    await db.deleteFrom('rate_counts').where('expires_at', '<=', now()).execute();
    const count = await db
      .insertInto('rate_counts')
      .values({ bucket: bucketOf(limit, who), hits: 1, expires_at: now(minutes * 60_000) })
      .onConflict((conflict) =>
        conflict.column('bucket').doUpdateSet((eb) => ({ hits: eb('rate_counts.hits', '+', 1) })),
      )
      .returningAll()
      .executeTakeFirstOrThrow();
    if (count.hits <= hits * factor) return;

    await refund(limit, who);
    const seconds = Math.max(1, Math.ceil((Date.parse(count.expires_at) - Date.now()) / 1000));
    const wait = seconds > 60 ? `${Math.ceil(seconds / 60)} minutes` : 'a minute';
    throw refusal(429, 'throttled', `Too many attempts. Try again in ${wait}.`, {
      'retry-after': String(seconds),
    });
  }

  async function refund(limit: Limit, who: string): Promise<void> {
    await db
      .updateTable('rate_counts')
      .set((eb) => ({ hits: eb('hits', '-', 1) }))
      .where('bucket', '=', bucketOf(limit, who))
      .execute();
  }

  return {
    spend,
    // Counting first and refunding after keeps parallel guesses inside the limit.
    async guard(limit, who, attempt) {
      await spend(limit, who);
      const result = await attempt();
      await refund(limit, who);
      return result;
    },
  };
}
