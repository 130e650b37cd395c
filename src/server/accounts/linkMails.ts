import type { UserRow } from '../db/tables.ts';
import { refusal, type ApiError } from '../http/errors.ts';
import type { MailMessage, Mailer } from '../mail/mailer.ts';
import type { Services } from '../services.ts';
import { issueToken } from './tokens.ts';

// These mails hold nothing that a user typed, because anyone can have one sent to any address.
const LINK_MAILS = {
  verify_email: {
    page: '/verify-email',
    subject: 'Confirm your e-mail address',
    opening: 'Open this link within 7 days to confirm the address of your Separatrix account:',
  },
  reset_password: {
    page: '/reset-password',
    subject: 'Reset your password',
    opening: 'Open this link within an hour to choose a new password for your Separatrix account:',
  },
};

export function requireMailer({ mailer }: Services): Mailer {
  if (mailer) return mailer;
  throw refusal(409, 'mail_not_configured', 'This server sends no e-mail. Ask its administrator.');
}

export function mailFailure(): ApiError {
  return refusal(
    503,
    'mail_failed',
    "No e-mail could be sent. Try again later, or tell the server's administrator.",
  );
}

export async function mailWithLink(
  user: UserRow,
  purpose: keyof typeof LINK_MAILS,
  services: Services,
): Promise<MailMessage> {
  const { page, subject, opening } = LINK_MAILS[purpose];
  const token = await issueToken(services.db, user.id, purpose);
  const link = `${services.siteUrl()}${page}?token=${token}`;
  return {
    to: user.email,
    subject,
    text: `${opening}\n\n${link}\n\nIf you did not ask for this, ignore this message.\n`,
  };
}
