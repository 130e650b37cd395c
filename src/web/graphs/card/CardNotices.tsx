/** A card shows these notices in place of its plot, or over it. */
import { Button, Code, Loader, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CardStatus, Failure } from '../../../plot/card/request.ts';
import { plotWorker } from '../../plots/worker.ts';
import classes from './card.module.css';

const LOADING_TEXTS = {
  first: 'Loading graph...',
  frames: 'Loading full graph data',
  detail: 'Updating graph...',
};

export const retryFailures = (): void => void plotWorker().retryFailures();

export function Progress({
  status: { loading, retries, retryingFiles },
}: {
  status: CardStatus;
}): ReactNode {
  if (!loading) return null;
  const files = retryingFiles > 1 ? ` for ${retryingFiles} files` : '';
  return (
    <div role="status" className={classes.progress}>
      {loading === 'first' && <Loader size={14} />}
      {retries > 0 ? `Failed to get data${files}, retrying... #${retries}` : LOADING_TEXTS[loading]}
    </div>
  );
}

export function Problem({
  title,
  failures = [],
}: {
  title: string;
  failures?: Failure[];
}): ReactNode {
  return (
    <div role="alert" className={classes.message}>
      <IconAlertCircle size={20} color="var(--mantine-color-error)" />
      <Text size="sm">{title}</Text>
      {failures.map(({ fileName, message }, index) => (
        <Text key={index} size="xs" c="dimmed">
          {fileName}: {message}
        </Text>
      ))}
      {failures.length > 0 && (
        <Button size="xs" variant="default" onClick={retryFailures}>
          Try again
        </Button>
      )}
    </div>
  );
}

export function LacksInputs({
  formula,
  fileCount,
}: {
  formula: string;
  fileCount: number;
}): ReactNode {
  return (
    <div className={classes.message}>
      <Text size="sm" c="dimmed">
        Selected {fileCount === 1 ? 'file lacks' : 'files lack'} an input of <Code>{formula}</Code>
      </Text>
    </div>
  );
}

export function Unmapped({
  fileCount,
  canMap,
  onMap,
}: {
  fileCount: number;
  canMap: boolean;
  onMap: () => void;
}): ReactNode {
  return (
    <div className={classes.message}>
      <Text size="sm" c="dimmed">
        Selected {fileCount === 1 ? 'file is' : 'files are'} not mapped to this graph
      </Text>
      <Button size="xs" variant="default" disabled={!canMap} onClick={onMap}>
        Open Mapping
      </Button>
    </div>
  );
}
