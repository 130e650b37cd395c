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

/** Uses a mailed token up, and answers its user's id. */
export async function redeemToken(
  db: Database,
  token: string,
  purpose: Exclude<TokenPurpose, 'session'>,
): Promise<string> {
  const row = await db
    .deleteFrom('user_tokens')
    .where('token_hash', '=', hashSecret(token))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', now())
    .returning('user_id')
    .executeTakeFirst();
  if (!row) throw invalid('token', 'This link has expired or has already been used.');
  return row.user_id;
}
