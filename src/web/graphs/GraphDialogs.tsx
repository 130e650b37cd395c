import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import { closeDialog, useDialog } from './dialogs.ts';

const ExportDialog = lazy(() => import('./export/ExportDialog.tsx'));
const LayeredDialog = lazy(() => import('./layered/LayeredDialog.tsx'));

export function GraphDialogs({ files }: { files: DataFile[] }): ReactNode {
  const { open } = useDialog();
  useEffect(() => closeDialog, []);
  const shared = { files, onClose: closeDialog };
  return (
    <Suspense>
      {open?.name === 'export' && <ExportDialog graph={open.graph} {...shared} />}
      {open?.name === 'layered' && <LayeredDialog graph={open.graph} {...shared} />}
    </Suspense>
  );
}
