/**
 * Notebook code is untrusted, so it never acts as its user. It gets a token, which is a short-lived
 * API key.
 */
import { notebookTokenOf, type Caller } from '../accounts/caller.ts';
import { hashSecret, newSecret } from '../accounts/secrets.ts';
import { now, type Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';

declare module '../db/tables.ts' {
  interface Tables {
    notebook_tokens: {
      token_hash: string;
      workspace_id: string;
      /** The sign-in that asked for the token. The token ends when that sign-in does. */
      session_hash: string;
      expires_at: string;
    };
    /** The stepped runs that a notebook's code has opened, and so may step and end. */
    notebook_runs: { simulation_id: string; token_hash: string };
  }
}

export const NOTEBOOK_TOKEN_PREFIX = 'spxn_';
const LIFETIME_MS = 15 * 60_000;

/**
 * Issues a token. It prolongs the `held` one where it can, because a busy Python cannot be given a
 * new one.
 */
export async function issueNotebookToken(
  db: Database,
  workspace_id: string,
  session: string,
  held?: string | null,
): Promise<string> {
  const session_hash = hashSecret(session);
  const expires_at = now(LIFETIME_MS);
  if (held) {
    const { numUpdatedRows } = await db
      .updateTable('notebook_tokens')
      .set({ expires_at })
      .where((eb) => eb.and({ token_hash: hashSecret(held), workspace_id, session_hash }))
      .executeTakeFirst();
    if (numUpdatedRows > 0) return held;
  }
  const token = NOTEBOOK_TOKEN_PREFIX + newSecret();
  await db.deleteFrom('notebook_tokens').where('expires_at', '<=', now()).execute();
  await db
    .insertInto('notebook_tokens')
    .values({ token_hash: hashSecret(token), workspace_id, session_hash, expires_at })
    .execute();
  return token;
}

export function findTokenHolder(
  db: Database,
  token: string,
): Promise<(UserRow & { workspace_id: string }) | undefined> {
  return db
    .selectFrom('notebook_tokens')
    .innerJoin('user_tokens', 'user_tokens.token_hash', 'notebook_tokens.session_hash')
    .innerJoin('users', 'users.id', 'user_tokens.user_id')
    .selectAll('users')
    .select('notebook_tokens.workspace_id')
    .where('notebook_tokens.token_hash', '=', hashSecret(token))
    .where('notebook_tokens.expires_at', '>', now())
    .executeTakeFirst();
}

/** Records that a notebook's code has opened a run. For any other caller it does nothing. */
export async function noteNotebookRun(
  trx: Database,
  caller: Caller,
  simulation_id: string,
): Promise<void> {
  const token_hash = notebookTokenOf(caller);
  if (token_hash)
    await trx.insertInto('notebook_runs').values({ simulation_id, token_hash }).execute();
}

export async function isNotebookRun(
  db: Database,
  token_hash: string,
  simulation_id: string,
): Promise<boolean> {
  const run = await db
    .selectFrom('notebook_runs')
    .select('simulation_id')
    .where((eb) => eb.and({ simulation_id, token_hash }))
    .executeTakeFirst();
  return run !== undefined;
}
