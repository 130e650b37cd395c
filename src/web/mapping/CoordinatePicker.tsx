import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { coordinateLabelled, RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';

interface CoordinatePickerProps {
  /** The label that the mapping has now. It may be the dataset's own name. */
  label?: string;
  onChange: (label: string) => void;
}

const OPTIONS = Object.values(RADIAL_COORDINATES).map(({ label, symbol, name }) => ({
  value: label,
  label: `${symbol}: ${name}`,
}));

/** Lets the user say which coordinate the radial dataset of a profile is. */
export function CoordinatePicker({ label, onChange }: CoordinatePickerProps): ReactNode {
  const known = coordinateLabelled(label);
  return (
    <Select
      label="Kind of radial coordinate"
      data={OPTIONS}
      value={known?.label ?? null}
      placeholder={label?.replaceAll(/[$\\{}]/g, '')}
      allowDeselect={false}
      maxDropdownHeight={320}
      onChange={(chosen) => chosen && onChange(chosen)}
    />
  );
}
