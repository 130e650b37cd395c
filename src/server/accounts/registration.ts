import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { Registration } from '../../model/api/accounts.ts';
import { fittedName, MAX_WORKSPACE_NAME_LENGTH } from '../../model/names.ts';
import { acceptInvite, previewInvite } from '../collaborators/invites.ts';
import { isUniqueViolation, now, type Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';
import { invalid, refusal, type ApiError } from '../http/errors.ts';
import { optionalText, requiredText } from '../http/textFields.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings.ts';
import { addWorkspace } from '../workspaces/workspaces.ts';
import { hasAccounts, isRegistrationOpen, redeemAdmission } from './admission.ts';
import { hashPassword } from './passwords.ts';
import { normaliseEmail } from './users.ts';

const closed = (detail: string): ApiError => refusal(403, 'registration_closed', detail);

/**
 * This check runs before the account is made, so that a stranger cannot learn who has an account.
 */
async function checkAdmission(
  trx: Database,
  form: Registration,
  request: FastifyRequest,
  settings: Settings,
): Promise<void> {
  if (form.admission) return redeemAdmission(trx, form.admission);
  if (await isRegistrationOpen(trx, settings, request)) return;
  if (!form.invite) throw closed('Registration is by invitation only.');
  if ((await previewInvite(trx, form.invite, settings)).admits_new_accounts) return;
  throw closed(
    "This invite is only for people who have an account. Ask the server's administrator for one.",
  );
}

export async function registerUser(
  form: Registration,
  request: FastifyRequest,
  { db, settings }: Services,
): Promise<UserRow> {
  const user: UserRow = {
    id: randomUUID(),
    email: normaliseEmail(form.email),
    first_name: requiredText(form.first_name, 'first_name', 'First name'),
    last_name: requiredText(form.last_name, 'last_name', 'Last name'),
    organization: optionalText(form.organization),
    password_hash: await hashPassword(form.password),
    email_verified_at: null,
    disabled_at: null,
    trusted: 0,
    preferences: null,
    created_at: now(),
  };

  // The invite is used up in the transaction that makes the account, so one link never admits two.
  await db.transaction().execute(async (trx) => {
    await checkAdmission(trx, form, request, settings);
    if (!(await hasAccounts(trx))) {
      user.trusted = 1;
      // Each start of the empty server printed a link into its log. The unused ones must stop
      // working.
      await trx.deleteFrom('admissions').execute();
    }
    try {
      await trx.insertInto('users').values(user).execute();
    } catch (error) {
      if (!isUniqueViolation(error)) throw error;
      throw invalid('email', 'An account with this e-mail address already exists', 'unique');
    }
    const name = fittedName(
      `${user.first_name} ${user.last_name}`,
      ' workspace',
      MAX_WORKSPACE_NAME_LENGTH,
    );
    await addWorkspace(trx, user.id, { name });
    if (form.invite) await acceptInvite(trx, form.invite, user.id);
  });
  return user;
}
