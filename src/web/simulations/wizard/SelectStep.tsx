import { Center, Select, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Suite, TwinDetails } from '../../../model/api/simulations.ts';
import { MachineDrawing } from '../../charts/MachineDrawing.tsx';
import { availableSuites, choicesFor, isComplete, PARTS, type Selection } from './selection.ts';

const LABELS = {
  digital_twin: 'Digital Replica',
  simulation_type: 'Simulation',
  simulator: 'Simulator',
};
const HINTS = {
  digital_twin: 'The machine to simulate.',
  simulation_type: 'What to compute.',
  simulator: 'The code that computes it.',
};

interface Props {
  suites: Suite[];
  selection: Selection;
  twin?: TwinDetails;
  isRerun: boolean;
  onChange: (selection: Selection) => void;
}

export function SelectStep({ suites, selection, twin, isRerun, onChange }: Props): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="lg">
      <Stack>
        {PARTS.map((part) => {
          const choices = choicesFor(suites, selection, part);
          return (
            <Select
              key={part}
              label={LABELS[part]}
              placeholder="Select"
              description={
                choices.find(({ id }) => id === selection[part])?.description ?? HINTS[part]
              }
              inputWrapperOrder={['label', 'input', 'description']}
              allowDeselect={false}
              maxDropdownHeight={360}
              disabled={isRerun && part !== 'simulator'}
              data={choices.map(({ id, name }) => ({ value: id, label: name }))}
              value={selection[part] ?? null}
              onChange={(id) =>
                id && id !== selection[part] && onChange({ ...selection, [part]: id })
              }
            />
          );
        })}
        {isComplete(selection) && availableSuites(suites, selection).length === 0 && (
          <Text size="sm" c="var(--mantine-color-error)" role="alert">
            This simulation is not available at the moment.
          </Text>
        )}
      </Stack>
      <Center mih={{ xs: 400 }}>
        {twin ? (
          <figure style={{ margin: 0, textAlign: 'center' }}>
            <MachineDrawing machine={twin.machine} width={290} height={380} />
            <Text component="figcaption" size="xs" c="dimmed">
              {twin.machine.circuits.length} circuits · {twin.machine.probes.length} probes ·{' '}
              {twin.machine.loops.length} flux loops
            </Text>
          </figure>
        ) : (
          <Text size="sm" c="dimmed" ta="center">
            The machine’s cross-section appears here.
          </Text>
        )}
      </Center>
    </SimpleGrid>
  );
}
