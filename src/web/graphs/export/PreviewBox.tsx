import { Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './export.module.css';
import type { Preview } from './usePreview.ts';

export function PreviewBox({ preview, of }: { preview: Preview; of: string }): ReactNode {
  return (
    <div className={classes.preview} aria-busy={preview.busy}>
      {preview.url && <img src={preview.url} alt={`Preview of ${of}`} />}
      {preview.busy && <Loader className={classes.busy} size="sm" />}
    </div>
  );
}
