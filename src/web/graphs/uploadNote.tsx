import type { ReactNode } from 'react';
import { Timestamp } from '../components/Timestamp.tsx';
import type { LabelledFile } from './fileLabels.ts';

/** Says which of several files of one name this is. A file with a name of its own needs no note. */
export function uploadNote({ label, original_name, uploaded_on }: LabelledFile): ReactNode {
  return (
    label !== original_name && (
      <>
        Added <Timestamp time={uploaded_on} />
      </>
    )
  );
}
