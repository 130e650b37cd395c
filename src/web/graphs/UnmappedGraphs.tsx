import { Button, Divider } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { usePageState } from './pageState.ts';

interface UnmappedGraphsProps {
  count: number;
  /** This many of them have a suggestion. */
  doubtCount: number;
  fileCount: number;
  /** No graph is mapped, so mapping one is the only way on, and their cards start unfolded. */
  isAll: boolean;
  children: ReactNode;
}

/** Folds the cards that have nothing to draw into one line. */
export function UnmappedGraphs({
  count,
  doubtCount,
  fileCount,
  isAll,
  children,
}: UnmappedGraphsProps): ReactNode {
  const isOpen = usePageState((state) => state.showsUnmapped) ?? isAll;
  if (count === 0) return null;
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;
  const button = (
    <Button
      variant="subtle"
      color="gray"
      size="compact-sm"
      h="auto"
      py={4}
      styles={{ label: { whiteSpace: 'normal', textAlign: 'start', lineHeight: 1.3 } }}
      leftSection={<Chevron size={16} />}
      aria-expanded={isOpen}
      onClick={() => usePageState.setState({ showsUnmapped: !isOpen })}
    >
      {count} {count === 1 ? 'graph is' : 'graphs are'} not mapped to{' '}
      {fileCount === 1 ? 'this file' : 'these files'}
      {doubtCount > 0 && ` (${doubtCount} with a suggestion)`}
    </Button>
  );
  return (
    <>
      <Divider my="md" role="none" labelPosition="left" label={button} />
      {isOpen && children}
    </>
  );
}
