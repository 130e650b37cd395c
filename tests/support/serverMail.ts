import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

export interface Mail {
  recipients: string[];
  subject: string;
  text: string;
  replyTo?: string;
  /** The first address in the text. */
  link: string;
}

/** A real SMTP server on loopback, which wants a password and keeps what it is sent. */
export async function startMailServer() {
  const inbox: Mail[] = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: ({ username, password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      const { subject, text, replyTo } = await simpleParser(stream);
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const link = /https?:\S+/.exec(text)?.[0] ?? '';
      inbox.push({ recipients, subject, text, replyTo: replyTo?.text, link });
      server.emit('mail');
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `smtp://separatrix:p%40ss@127.0.0.1:${server.server.address().port}`,
    inbox,
    /** Waits for a message to this address, and takes it out of the inbox. */
    async take(address: string, subject = /./): Promise<Mail> {
      const wanted = (mail: Mail) =>
        mail.recipients.includes(address) && subject.test(mail.subject);
      while (!inbox.some(wanted)) await once(server, 'mail');
      return inbox.splice(inbox.findIndex(wanted), 1)[0];
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
