import { sql } from 'kysely';
import { Type } from 'typebox';
import manifest from '#package.json' with { type: 'json' };
import type { OpenApiDocument } from '../../model/api/openApi.ts';
import { siteConfigSchema } from '../../model/api/site.ts';
import { isRegistrationOpen } from '../accounts/admission.ts';
import { route } from '../http/route.ts';
import { diskFull } from '../outage.ts';
import { isLocalDeployment } from '../settings.ts';

export const getHealth = route({
  method: 'GET',
  path: '/health/',
  summary: 'Check that the server is ready',
  description: 'It answers 507 while the disk is full, and 503 while the database is away.',
  permission: 'anyone',
  response: Type.Object({ status: Type.Literal('ok') }),
  async handle(_call, { db, disk }) {
    await sql`select 1`.execute(db);
    if (disk.isFull) throw diskFull();
    return { status: 'ok' as const };
  },
});

export const getConfig = route({
  method: 'GET',
  path: '/config/',
  summary: 'Get the settings that clients need',
  permission: 'anyone',
  response: siteConfigSchema,
  handle: async ({ request }, { db, settings, mailer, notebookPort }) => ({
    version: manifest.version,
    mail: mailer !== undefined,
    registration_open: await isRegistrationOpen(db, settings, request),
    contact_email: settings.contactEmail ?? null,
    max_upload_bytes: settings.maxUploadBytes,
    notebook: {
      external: settings.notebookUrl !== undefined,
      url: settings.notebookUrl ?? settings.notebookPublicUrl ?? null,
      port: notebookPort,
      mirror_url: settings.pythonPackagesUrl,
    },
    error_reporting: !isLocalDeployment(settings),
  }),
});

export const getOpenApi = route({
  method: 'GET',
  path: '/openapi.json/',
  summary: 'Get this reference as an OpenAPI 3.1 document',
  permission: 'anyone',
  response: Type.Unsafe<OpenApiDocument>({ type: 'object' }),
  handle: (_call, { openApi }) => openApi,
});
