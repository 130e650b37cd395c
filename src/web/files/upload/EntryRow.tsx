import { Text } from '@mantine/core';
import { IconAlertCircle, IconFile, IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatFileSize } from '../../../model/fileSize.ts';
import { sizeOfEntry, type Entry } from '../../../data/shots/entries.ts';
import { KIND_NAMES } from '../../../data/shots/grouping.ts';
import classes from './upload.module.css';

export const countOf = (count: number, one: string, many: string): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;

/** Says what an entry is, as in "IMAS pulse · 5 files · 1.4 MB". */
export function describeEntry(entry: Entry<File>): string {
  const size = formatFileSize(sizeOfEntry(entry));
  if (entry.kind === 'file') return size;
  return [KIND_NAMES[entry.kind], countOf(entry.files.length, 'file', 'files'), size].join(' · ');
}

interface Props {
  entry: Entry<File>;
  hasFailed?: boolean;
  actions?: ReactNode;
  /** What is shown below the name. */
  children: ReactNode;
}

export function EntryRow({ entry, hasFailed, actions, children }: Props): ReactNode {
  const kindIcon = entry.kind === 'file' ? IconFile : IconStack2;
  const Icon = hasFailed ? IconAlertCircle : kindIcon;
  return (
    <div className={classes.row} data-failed={hasFailed || undefined}>
      <Icon size={20} stroke={1.6} className={classes.icon} />
      <div>
        <Text size="sm" fw={600} truncate title={entry.name}>
          {entry.name}
        </Text>
        {children}
      </div>
      <div className={classes.actions}>{actions}</div>
    </div>
  );
}
