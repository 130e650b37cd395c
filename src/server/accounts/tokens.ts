import { now, type Database } from '../db/database.ts';
import type { TokenPurpose } from '../db/tables.ts';
import { invalid } from '../http/errors.ts';
import { hashSecret, newSecret } from './secrets.ts';

const HOUR_MS = 3_600_000;
export const TOKEN_LIFETIME_MS: Record<TokenPurpose, number> = {
  session: 30 * 24 * HOUR_MS,
  verify_email: 7 * 24 * HOUR_MS,
  reset_password: HOUR_MS,
};

export async function issueToken(
  db: Database,
  userId: string,
  purpose: TokenPurpose,
): Promise<string> {
  const token = newSecret();
  await db.deleteFrom('user_tokens').where('expires_at', '<=', now()).execute();
  await db
    .insertInto('user_tokens')
    .values({
      token_hash: hashSecret(token),
      user_id: userId,
      purpose,
      expires_at: now(TOKEN_LIFETIME_MS[purpose]),
    })
    .execute();
  return token;
}

/**
 * Returns the id of the user whom a confirmation link is for. The link grants no access, so it can
 * be opened more than once.
 */
export async function readConfirmation(db: Database, token: string): Promise<string> {
  const { user_id } = await db
    .selectFrom('user_tokens')
    .select('user_id')
    .where((eb) => eb.and({ token_hash: hashSecret(token), purpose: 'verify_email' }))
    .where('expires_at', '>', now())
    .executeTakeFirstOrThrow(() => invalid('token', 'This link has expired or is incomplete.'));
  return user_id;
}

/** Uses up a reset link, and returns the id of its user. */
export async function redeemReset(db: Database, token: string): Promise<string> {
  const { user_id } = await db
    .deleteFrom('user_tokens')
    .where((eb) => eb.and({ token_hash: hashSecret(token), purpose: 'reset_password' }))
    .where('expires_at', '>', now())
    .returning('user_id')
    .executeTakeFirstOrThrow(() =>
      invalid('token', 'This link has expired or has already been used.'),
    );
  return user_id;
}
