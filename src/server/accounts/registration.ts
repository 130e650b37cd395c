import { randomUUID } from 'node:crypto';
import type { Registration } from '../../model/api/accounts.ts';
import { acceptInvite } from '../collaborators/invites.ts';
import { isUniqueViolation, now, type Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';
import { invalid, refusal } from '../http/errors.ts';
import { optionalText, requiredText } from '../http/textFields.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings.ts';
import { addWorkspace } from '../workspaces/workspaces.ts';
import { hashPassword } from './passwords.ts';
import { normaliseEmail } from './users.ts';

/** A closed server admits its first account, which has nobody to invite it. */
export async function isRegistrationOpen(db: Database, settings: Settings): Promise<boolean> {
  if (settings.registration === 'open') return true;
  return !(await db.selectFrom('users').select('id').limit(1).executeTakeFirst());
}

export async function registerUser(form: Registration, services: Services): Promise<UserRow> {
  const user: UserRow = {
    id: randomUUID(),
    email: normaliseEmail(form.email),
    first_name: requiredText(form.first_name, 'first_name', 'First name'),
    last_name: requiredText(form.last_name, 'last_name', 'Last name'),
    organization: optionalText(form.organization),
    password_hash: await hashPassword(form.password),
    email_verified_at: null,
    preferences: null,
    created_at: now(),
  };

  // The invite is used up with the account that it admits, so one link never makes two.
  await services.db.transaction().execute(async (trx) => {
    if (!form.invite && !(await isRegistrationOpen(trx, services.settings))) {
      throw refusal(403, 'registration_closed', 'Registration is by invitation only.');
    }
    try {
      await trx.insertInto('users').values(user).execute();
    } catch (error) {
      if (!isUniqueViolation(error)) throw error;
      throw invalid('email', 'An account with this e-mail address already exists', 'unique');
    }
    await addWorkspace(trx, user.id, { name: `${user.first_name} ${user.last_name} workspace` });
    if (form.invite) await acceptInvite(trx, form.invite, user.id);
  });
  return user;
}
