import { Button, Group } from '@mantine/core';
import { IconGitBranch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { rerunPath } from '../wizard/address.ts';

/** Opens the wizard on a run that goes on from a step of this one. */
export function StartFromStep({ simulation }: { simulation: SimulationSummary }): ReactNode {
  const first = simulation.start_from?.step ?? 0;
  const last = simulation.progress.completed - 1;
  const [step, setStep] = useState(last);
  const [, navigate] = useLocation();
  return (
    <Group gap="sm" align="end">
      <NumberField
        label={`Step to start from (${first} to ${last})`}
        value={step}
        min={first}
        max={last}
        step={1}
        whole
        onChange={setStep}
      />
      <Button
        variant="default"
        leftSection={<IconGitBranch size={16} />}
        onClick={() => allFieldsValid() && navigate(rerunPath(simulation.id, step))}
      >
        Start from this step
      </Button>
    </Group>
  );
}
