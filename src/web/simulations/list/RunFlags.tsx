import { Group, Text } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { firstOfEachKind, FLAG_LABELS } from '../../../model/simulation/flags.ts';
import { formatQuantity } from '../../../plot/axis/quantity.ts';

/** The warnings of a run that are not its flags. */
export const otherWarnings = ({
  warnings,
  flags,
}: Pick<SimulationSummary, 'warnings' | 'flags'>): string[] =>
  warnings.filter((warning) => !flags.some(({ message }) => message === warning));

/** A line for each kind of limit that a run has reached, with its time. */
export function RunFlags({ simulation }: { simulation: SimulationSummary }): ReactNode {
  return firstOfEachKind(simulation.flags).map(({ kind, step, time, message }) => (
    <Group key={kind} gap={4} mt={4} wrap="nowrap" align="start" title={message}>
      <IconFlag
        size={14}
        color="var(--mantine-color-orange-text)"
        style={{ flex: 'none', marginTop: 2 }}
        aria-hidden
      />
      <Text size="xs">
        {FLAG_LABELS[kind]} at {time > 0 ? formatQuantity(time, 's') : `step ${step}`}
      </Text>
    </Group>
  ));
}
