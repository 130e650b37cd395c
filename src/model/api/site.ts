import { Type, type Static } from 'typebox';
import { nullable } from './fields.ts';

export const siteConfigSchema = Type.Object({
  version: Type.String(),
  mail: Type.Boolean({ description: 'Whether the server can send e-mail.' }),
  registration_open: Type.Boolean({ description: 'False where only invitees may register.' }),
  contact_email: nullable(Type.String()),
  max_upload_bytes: Type.Integer(),
  notebook: Type.Object({
    external: Type.Boolean({ description: "Whether it is a lab's own Jupyter." }),
    url: nullable(Type.String({ description: "Null where it is at `port` of the app's host." })),
    port: Type.Optional(Type.Integer()),
    mirror_url: Type.Optional(Type.String({ description: "A mirror of Pyodide's packages." })),
  }),
  error_reporting: Type.Boolean({ description: "Whether browser errors go to the server's log." }),
});
export type SiteConfig = Static<typeof siteConfigSchema>;
