import type { FastifyBaseLogger } from 'fastify';
import { createTransport } from 'nodemailer';
import type { Settings } from '../settings.ts';

export interface Letter {
  to: string;
  subject: string;
  text: string;
  replyTo?: string;
}

export interface Mailer {
  /**
   * Sends in the background and logs a failure. No request waits for the mail server, so an
   * answer's timing does not tell whether an address has an account.
   */
  post(letter: Letter): void;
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

  return {
    post(letter) {
      const sending = transport
        .sendMail({ ...letter, from })
        .catch((error: unknown) => log.error({ err: error }, `Could not send "${letter.subject}"`))
        .finally(() => pending.delete(sending));
      pending.add(sending);
    },
    async close() {
      await Promise.all(pending);
      transport.close();
    },
  };
}
