import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { NotebookSession } from './session.ts';
import type { SessionState } from './workingCopy.ts';

const BAR = { radius: 0, py: 'sm', flex: 'none', role: 'status' } as const;

function unsavedAdvice({ hasDraft }: SessionState): string {
  return hasDraft
    ? 'Your changes are kept in this browser.'
    : 'Download the notebook to keep your changes.';
}

/** Shows why the editor's cells are not stored as they are: a deletion, a failure or a conflict. */
export function SessionNotices({ session }: { session: NotebookSession }): ReactNode {
  const state = useStore(session.store);
  const { failure, isDeleted, isUnsaved, canSave, conflicts } = state;
  const places = new Intl.ListFormat('en').format(conflicts.map(String));
  return (
    <>
      {isDeleted && (
        <Alert {...BAR} color="orange">
          Someone has deleted this notebook. {isUnsaved && `${unsavedAdvice(state)} `}
          {canSave && 'Press Save to add it to the workspace again.'}
        </Alert>
      )}
      {failure && canSave && (
        <Alert {...BAR} color="red">
          The notebook was not saved. {failure.message} {unsavedAdvice(state)}
          {failure.willRetry && ' Saving will be tried again.'}
        </Alert>
      )}
      {conflicts.length > 0 && (
        <Alert
          {...BAR}
          color="orange"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => session.store.setState({ conflicts: [] })}
        >
          You and someone else changed the same line in {conflicts.length > 1 ? 'cells' : 'cell'}{' '}
          {places}. Both versions are kept, one below the other.
        </Alert>
      )}
    </>
  );
}
