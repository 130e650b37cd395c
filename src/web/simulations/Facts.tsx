import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DictionaryEntry } from '../../model/api/simulations.ts';
import classes from './simulations.module.css';

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(([term, fact]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Described({ entry }: { entry: DictionaryEntry }): ReactNode {
  return (
    <>
      {entry.name}
      <Text size="xs" c="dimmed">
        {entry.description}
      </Text>
    </>
  );
}
