import { Stepper } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from '../simulations.module.css';
import { STAGES, type Stage } from './address.ts';

const MARKS: Record<Stage, { label: string; description: string }> = {
  select: { label: 'Select Simulation', description: 'Config' },
  input: { label: 'Enter Parameters', description: 'Input' },
  confirm: { label: 'Confirm', description: 'Start' },
};

export function StageMarks({ current }: { current: Stage }): ReactNode {
  return (
    <Stepper
      active={STAGES.indexOf(current)}
      size="sm"
      iconSize={32}
      mb="lg"
      maw={650}
      mx="auto"
      wrap={false}
      classNames={{ stepBody: classes.stage }}
    >
      {STAGES.map((stage) => (
        <Stepper.Step
          key={stage}
          {...MARKS[stage]}
          aria-current={stage === current ? 'step' : undefined}
        />
      ))}
    </Stepper>
  );
}
