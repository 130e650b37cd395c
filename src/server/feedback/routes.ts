import { randomUUID } from 'node:crypto';
import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import { now } from '../db/database.ts';
import { clientAddress } from '../http/rateLimits.ts';
import { route } from '../http/route.ts';
import { optionalText, requiredText } from '../http/textFields.ts';
import { isLocalDeployment } from '../settings.ts';

export const sendFeedback = route({
  method: 'POST',
  path: '/feedback/',
  summary: 'Send feedback to the people who run this server',
  permission: 'account',
  body: Type.Object({ message: text(10_000), page: Type.Optional(text(2000)) }),
  response: Type.Object({
    id: Type.String(),
    mailed: Type.Boolean({
      description: 'Feedback is always stored. This says whether it was also mailed.',
    }),
  }),
  status: 201,
  async handle({ user, body }, { db, limits, mailer, settings }) {
    const message = requiredText(body.message, 'message', 'Message');
    await limits.spend('feedback', user.id);
    const page = optionalText(body.page);
    const id = randomUUID();
    await db
      .insertInto('feedback')
      .values({ id, user_id: user.id, message, page, created_at: now() })
      .execute();

    const to = settings.contactEmail ?? settings.mailFrom;
    if (!to || !mailer) return { id, mailed: false };
    const mailed = await mailer.send({
      to,
      replyTo: user.email,
      subject: `Feedback from ${user.first_name} ${user.last_name}`,
      text: `${message}\n\nFrom: ${user.email}\nPage: ${page ?? 'not given'}\n`,
    });
    return { id, mailed };
  },
});

export const reportBrowserError = route({
  method: 'POST',
  path: '/browser_errors/',
  summary: "Write a browser's error to the server's log",
  description: 'A local deployment ignores it.',
  permission: 'anyone',
  body: Type.Object({ message: text(2000), stack: Type.Optional(text(8000)), page: text(2000) }),
  async handle({ body: { message, stack, page }, request }, { limits, settings }) {
    if (isLocalDeployment(settings)) return;
    await limits.spend('errorReport', clientAddress(request));
    request.log.warn({ browser: { message, stack, page } }, 'Browser error');
  },
});
