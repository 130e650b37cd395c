import { NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import {
  SHAPE_NUMBERS,
  type ShapeNumber,
  type Waveform,
  WAVEFORMS,
} from '../../../model/scenario/quantities.ts';
import { withUnit } from '../../charts/shownUnits.ts';
import { Lane } from './Lane.tsx';
import type { Cursor } from './TimeChart.tsx';

const SHAPE_CHOICES = Object.entries(SHAPE_NUMBERS).map(([value, measure]) => ({
  value,
  label: withUnit(measure),
}));

export function Timeline({ cursor }: { cursor: Cursor }): ReactNode {
  const [shapeNumber, setShapeNumber] = useState<ShapeNumber>('kappa');
  const choice = (
    <NativeSelect
      aria-label="Part of the shape"
      size="xs"
      mt={6}
      data={SHAPE_CHOICES}
      value={shapeNumber}
      onChange={({ currentTarget }) => setShapeNumber(currentTarget.value as ShapeNumber)}
    />
  );
  return (
    <>
      {(Object.keys(WAVEFORMS) as Waveform[]).map((name) => (
        <Lane key={name} name={name} cursor={cursor} />
      ))}
      <Lane name={shapeNumber} title={choice} cursor={cursor} hasAxis />
    </>
  );
}
