import { Alert, Loader, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { axisNotesOf } from '../../model/graphs/apiNames.ts';
import type { Preview } from '../../model/graphs/editing.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import { formatQuantity } from '../../plot/axis/quantity.ts';
import { PlotPreview } from '../plots/PlotPreview.tsx';
import classes from './mapping.module.css';

const HEIGHT = 290;

interface PreviewPaneProps {
  preview: UseQueryResult<Preview>;
  /** The coordinates of a picked source are being looked for. */
  drafting: boolean;
}

export function PreviewPane({ preview, drafting }: PreviewPaneProps): ReactNode {
  const { error, isEnabled } = preview;
  const isFetching = preview.isFetching || drafting;
  const data = isEnabled && !error ? preview.data : undefined;
  const time = data?.arrays.kind === 'frames' ? data.arrays.times?.[0] : undefined;
  const timeUnit = data && axisNotesOf(kindOf(data.graph), data.arrays).time?.unit;
  return (
    <>
      {data?.warning && (
        <Alert color="yellow" p="sm" icon={<IconAlertTriangle size={18} />}>
          {data.warning}
        </Alert>
      )}
      <div className={classes.preview} aria-busy={isFetching} style={{ minHeight: HEIGHT + 2 }}>
        {data && <PlotPreview graph={data.graph} arrays={data.arrays} height={HEIGHT} />}
        {!data && (
          <Text
            className={classes.previewNote}
            size="sm"
            role="status"
            data-error={!!error || undefined}
          >
            {error?.message ?? (isEnabled || drafting ? '' : 'Pick a source to see it drawn here.')}
          </Text>
        )}
        <div className={classes.corner}>
          {isFetching ? (
            <Loader size={14} />
          ) : (
            time !== undefined && `at ${formatQuantity(time, timeUnit ?? '')}`
          )}
        </div>
      </div>
    </>
  );
}
