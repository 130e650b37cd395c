import type { User } from '../../model/api/accounts.ts';
import { now, type Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';

export function normaliseEmail(email: string): string {
  return email.trim().normalize().toLowerCase();
}

export function findUserByEmail(db: Database, email: string): Promise<UserRow | undefined> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('email', '=', normaliseEmail(email))
    .executeTakeFirst();
}

export function markEmailVerified(db: Database, userId: string): Promise<UserRow> {
  return db
    .updateTable('users')
    .set({ email_verified_at: now() })
    .where('id', '=', userId)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function presentUser(user: UserRow): User {
  const { id, email, first_name, last_name, organization } = user;
  const email_verified = user.email_verified_at !== null;
  return { id, email, first_name, last_name, organization, email_verified };
}
