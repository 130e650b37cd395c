import type { UserRow } from '../db/tables.ts';

export const SESSION_COOKIE = 'separatrix_session';

export type Caller =
  | { kind: 'anonymous' }
  | { kind: 'session'; user: UserRow }
  /** A key acts with the role of `user`, who created it. */
  | {
      kind: 'key';
      user: UserRow;
      workspaceId: string;
      /** The hash of the key, if the key is a notebook's token. */
      notebookTokenHash?: string;
    };

export function notebookTokenOf(caller: Caller): string | undefined {
  return caller.kind === 'key' ? caller.notebookTokenHash : undefined;
}
