import { Type } from 'typebox';
import { REPLICA_LIMITS } from '../../model/replica/replica.ts';
import { refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';

declare module '../db/tables.ts' {
  interface Tables {
    replica_stores: { user_id: string; persistence: string; revision: number };
  }
}

const address = {
  path: '/me/replica_builder_persistence/',
  aliases: ['/me/replica-builder/persistence/'] as string[],
  permission: 'account',
} as const;

const stored = Type.Object({
  persistence: Type.String({ description: 'A JSON list of {name, data}, or empty.' }),
});

const entityTag = (revision: number): string => `"${revision}"`;

/** A proxy that compresses replies marks their tags as weak. Such a tag still names its revision. */
const revisionsIn = (ifMatch: string): number[] =>
  [...ifMatch.matchAll(/"(\d{1,9})"/g)].map(([, digits]) => Number(digits));

export const getSavedReplicas = route({
  ...address,
  method: 'GET',
  summary: "Get the user's saved replicas",
  description: 'The `ETag` header names this revision of the list.',
  loadsDocument: true,
  response: stored,
  async handle({ user, reply }, { db }) {
    const row = await db
      .selectFrom('replica_stores')
      .selectAll()
      .where('user_id', '=', user.id)
      .executeTakeFirst();
    reply.header('etag', entityTag(row?.revision ?? 0));
    return { persistence: row?.persistence ?? '' };
  },
});

export const saveReplicas = route({
  ...address,
  method: 'PUT',
  summary: "Replace the user's saved replicas",
  description:
    'With an `If-Match` header that is not the current `ETag`, it answers 412 and saves nothing.',
  body: stored,
  bodyLimit: REPLICA_LIMITS.fileBytes,
  response: stored,
  async handle({ user, body: { persistence }, request, reply }, { db }) {
    const ifMatch = request.headers['if-match'] ?? '*';
    await db
      .insertInto('replica_stores')
      .values({ user_id: user.id, persistence: '', revision: 0 })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const saved = await db
      .updateTable('replica_stores')
      .set((row) => ({ persistence, revision: row('revision', '+', 1) }))
      .where('user_id', '=', user.id)
      .$if(ifMatch !== '*', (query) => query.where('revision', 'in', [-1, ...revisionsIn(ifMatch)]))
      .returning('revision')
      .executeTakeFirst();
    if (!saved)
      throw refusal(
        412,
        'precondition_failed',
        'The saved replicas have changed since they were read.',
      );
    reply.header('etag', entityTag(saved.revision));
    return { persistence };
  },
});
