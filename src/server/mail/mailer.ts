import type { FastifyBaseLogger } from 'fastify';
import { createTransport } from 'nodemailer';
import { isEmailAddress } from '../../model/accountRules.ts';
import type { Settings } from '../settings.ts';

export interface MailMessage {
  to: string;
  subject: string;
  text: string;
  replyTo?: string;
}

export interface Mailer {
  /**
   * Resolves to whether the mail server accepted the message. A failure is logged, so a caller need
   * not wait for the result.
   */
  send(message: MailMessage): Promise<boolean>;
  /** Whether the mail server can be reached and takes this server's password. */
  isWorking(): Promise<boolean>;
  close(): Promise<void>;
}

export function createMailer(settings: Settings, log: FastifyBaseLogger): Mailer | undefined {
  if (!settings.smtpUrl) return undefined;
  const transport = createTransport({
    url: settings.smtpUrl,
    connectionTimeout: 15_000,
    greetingTimeout: 15_000,
    socketTimeout: 30_000,
  });
  const domain = settings.publicUrl ? new URL(settings.publicUrl).hostname : 'localhost';
  const from = { name: 'Separatrix', address: settings.mailFrom ?? `separatrix@${domain}` };
  const pending = new Set<Promise<unknown>>();

  function attempt(work: () => Promise<unknown>, failure: string): Promise<boolean> {
    const outcome = work()
      .then(() => true)
      .catch((error: unknown) => {
        log.error({ err: error }, failure);
        return false;
      })
      .finally(() => pending.delete(outcome));
    pending.add(outcome);
    return outcome;
  }

  async function deliver(message: MailMessage): Promise<void> {
    // The first release stored addresses that the mail library would read as someone else's.
    if (!isEmailAddress(message.to))
      throw new Error('The recipient is not a plain e-mail address.');
    await transport.sendMail({ ...message, from });
  }

  return {
    send: (message) => attempt(() => deliver(message), `Could not send "${message.subject}"`),
    isWorking: () => attempt(() => transport.verify(), 'The mail server cannot be used'),
    async close() {
      await Promise.all(pending);
      transport.close();
    },
  };
}
