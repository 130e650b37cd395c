import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { NotebookSession, SessionState } from './session.ts';

const BAR = { radius: 0, py: 'sm', flex: 'none', role: 'status' } as const;

function unsavedAdvice({ hasDraft }: SessionState): string {
  return hasDraft
    ? 'Your changes are kept in this browser.'
    : 'Download the notebook to keep your changes.';
}

/** What stands between the cells on show and the stored notebook. */
export function SessionNotices({ session }: { session: NotebookSession }): ReactNode {
  const state = useStore(session.store);
  const { failure, isDeleted, isUnsaved, canSave, clashes } = state;
  const places = new Intl.ListFormat('en').format(clashes.map(String));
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
      {clashes.length > 0 && (
        <Alert
          {...BAR}
          color="orange"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => session.store.setState({ clashes: [] })}
        >
          You and someone else changed the same line in {clashes.length > 1 ? 'cells' : 'cell'}{' '}
          {places}. Both versions are kept, one below the other.
        </Alert>
      )}
    </>
  );
}
