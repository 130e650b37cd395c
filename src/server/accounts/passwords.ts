import { hash, verify } from '@node-rs/argon2';
import type { Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';

/**
 * Hashes a password with Argon2id, using 19 MiB and two passes. The password is first normalised to
 * NFKC, because keyboards differ in how they compose accents.
 */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'), { memoryCost: 19_456, timeCost: 2 });
}

/**
 * The check takes as long without a user as with one, so that its timing does not reveal who has an
 * account.
 */
export async function passwordMatches(
  user: UserRow | undefined,
  password: string,
): Promise<boolean> {
  if (user) return verify(user.password_hash, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}

/**
 * Stores a new password. It also ends the user's sessions and reset links, because whoever knew the
 * old password may hold them.
 */
export async function storePassword(
  trx: Database,
  userId: string,
  password_hash: string,
): Promise<UserRow> {
  const user = await trx
    .updateTable('users')
    .set({ password_hash })
    .where('id', '=', userId)
    .returningAll()
    .executeTakeFirstOrThrow();
  await trx
    .deleteFrom('user_tokens')
    .where('user_id', '=', userId)
    .where('purpose', 'in', ['session', 'reset_password'])
    .execute();
  return user;
}
