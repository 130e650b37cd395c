import { domainToUnicode } from 'node:url';
import type { User } from '../../model/api/accounts.ts';
import { now, type Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';

const tidyEmail = (email: string): string => email.trim().normalize().toLowerCase();

/**
 * Gives all spellings of an address one form. A domain in full-width characters, or in its ASCII
 * (Punycode) form, reaches the same mailbox.
 */
export function normaliseEmail(email: string): string {
  return tidyEmail(email).replace(/[^@]+$/, (domain) => domainToUnicode(domain) || domain);
}

/** An account of the first release keeps its address as it was typed, and is found by that first. */
export async function findUserByEmail(db: Database, email: string): Promise<UserRow | undefined> {
  const users = await db
    .selectFrom('users')
    .selectAll()
    .where('email', 'in', [tidyEmail(email), normaliseEmail(email)])
    .execute();
  return users.find((user) => user.email === tidyEmail(email)) ?? users[0];
}

export function markEmailVerified(db: Database, userId: string): Promise<UserRow> {
  return db
    .updateTable('users')
    .set(({ fn, val }) => ({ email_verified_at: fn.coalesce('email_verified_at', val(now())) }))
    .where('id', '=', userId)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function presentUser(user: UserRow): User {
  const { id, email, first_name, last_name, organization } = user;
  const email_verified = user.email_verified_at !== null;
  return { id, email, first_name, last_name, organization, email_verified };
}
