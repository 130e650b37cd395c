import { Type, type Static } from 'typebox';
import { MAX_WORKSPACE_NAME_LENGTH } from '../names.ts';
import { ABILITIES, INVITABLE_ROLES, ROLES, type Abilities } from '../roles.ts';
import { personSchema } from './accounts.ts';
import { nullable, text, timestamp } from './fields.ts';

const access = Type.Enum(['PRIVATE', 'READONLY']);
export type WorkspaceAccess = Static<typeof access>;

export const collaboratorSchema = Type.Object({
  id: Type.String({ description: "The same as the user's id." }),
  user: personSchema,
  role: Type.Enum([...ROLES]),
});
export type Collaborator = Static<typeof collaboratorSchema>;

export const workspaceSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  description: nullable(Type.String()),
  created_at: timestamp,
  preferences: nullable(Type.String({ description: 'JSON; its `icon` names the icon.' })),
  access,
  role: Type.Union([Type.Enum([...ROLES]), Type.Null()], { description: 'Null for a visitor.' }),
  abilities: Type.Unsafe<Abilities>(
    Type.Object(Object.fromEntries(ABILITIES.map((ability) => [ability, Type.Boolean()]))),
  ),
  collaborators: Type.Array(collaboratorSchema, { description: 'Empty for visitors and keys.' }),
  owner: Type.Object({
    first_name: Type.String(),
    last_name: Type.String(),
    email: nullable(Type.String({ description: 'Null for visitors and keys.' })),
  }),
});
export type Workspace = Static<typeof workspaceSchema>;

export const newWorkspaceSchema = Type.Object({
  name: text(MAX_WORKSPACE_NAME_LENGTH),
  description: Type.Optional(nullable(text(2000))),
  preferences: Type.Optional(nullable(text(10_000))),
});
export type NewWorkspace = Static<typeof newWorkspaceSchema>;

export const workspaceChangesSchema = Type.Partial(
  Type.Object({ ...newWorkspaceSchema.properties, access }),
);
export type WorkspaceChanges = Static<typeof workspaceChangesSchema>;

export const lostWorkspaceSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  reason: Type.Enum(['removed', 'deleted']),
});
export type LostWorkspace = Static<typeof lostWorkspaceSchema>;

const admitsNewAccounts = Type.Boolean({
  description: 'False where only someone who has an account can use the invite.',
});

export const roleChoiceSchema = Type.Object({ role: Type.Enum([...INVITABLE_ROLES]) });

export const inviteSchema = Type.Object({
  id: Type.String(),
  role: Type.Enum([...INVITABLE_ROLES]),
  created_at: timestamp,
  expires_at: timestamp,
});
export type Invite = Static<typeof inviteSchema>;

export const createdInviteSchema = Type.Object({
  ...inviteSchema.properties,
  token: Type.String({ description: 'Shown once.' }),
  admits_new_accounts: admitsNewAccounts,
});
export type CreatedInvite = Static<typeof createdInviteSchema>;

export const invitePreviewSchema = Type.Object({
  role: Type.Enum([...INVITABLE_ROLES]),
  expires_at: timestamp,
  admits_new_accounts: admitsNewAccounts,
  workspace: Type.Object({ id: Type.String(), name: Type.String() }),
  owner: Type.Object({ first_name: Type.String(), last_name: Type.String() }),
});
export type InvitePreview = Static<typeof invitePreviewSchema>;

export const apiKeySchema = Type.Object({
  id: Type.String(),
  alias: Type.String(),
  workspace: Type.String(),
  created_at: timestamp,
  created_by: Type.Object({ first_name: Type.String(), last_name: Type.String() }),
});
export type ApiKey = Static<typeof apiKeySchema>;

export const createdApiKeySchema = Type.Object({
  ...apiKeySchema.properties,
  key: Type.String({ description: 'Shown once. Send it as X-Api-Key.' }),
});
export type CreatedApiKey = Static<typeof createdApiKeySchema>;
