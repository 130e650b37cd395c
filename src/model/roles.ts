export const ROLES = ['OWNER', 'EDITOR', 'VIEWER'] as const;
export type Role = (typeof ROLES)[number];

export const INVITABLE_ROLES = ['VIEWER', 'EDITOR'] as const;
export type InvitableRole = (typeof INVITABLE_ROLES)[number];

export const ROLE_DETAILS: Record<Role, { label: string; description: string }> = {
  OWNER: { label: 'Owner', description: 'Can make any changes to this workspace.' },
  EDITOR: {
    label: 'Editor',
    description:
      'Can make any changes to this workspace except managing collaborators and deleting the workspace.',
  },
  VIEWER: { label: 'Viewer', description: 'Can not make any changes to this workspace.' },
};

/** What can be done in a workspace. The server's policy says who may, and lists it in each answer. */
export const ABILITIES = [
  'read',
  'uploadFiles',
  'deleteFiles',
  'mapGraphs',
  'runSimulations',
  'runNotebooks',
  'saveNotebooks',
  'saveSharedViews',
  'savePersonalViews',
  'editWorkspace',
  'deleteWorkspace',
  'viewCollaborators',
  'manageCollaborators',
  'viewApiKeys',
  'manageApiKeys',
  'leave',
] as const;
export type Ability = (typeof ABILITIES)[number];
export type Abilities = Record<Ability, boolean>;
